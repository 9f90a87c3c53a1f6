package dev.twofold.runtime.internal.sql;

import dev.twofold.runtime.model.TwofoldException;
import java.sql.SQLException;
import java.util.List;
import org.jdbi.v3.core.Handle;

/**
 * Gives a view a new query. PostgreSQL does that in place only while columns are added at the end.
 * Otherwise the view, and users' views on it, are dropped and made again in the same transaction.
 */
final class PostgresViews {
  private static final String COLUMNS_DIFFER = "42P16";

  /**
   * The view and those on it, each after the ones it selects from, with the SQL that restores it.
   */
  private static final String DEPENDENTS =
      """
      with recursive dependent(oid, depth) as (
        select cast(to_regclass(?) as oid), 0
        union
        select rule.ev_class, depth + 1
        from dependent
        join pg_depend link on link.refobjid = dependent.oid and link.classid = cast('pg_rewrite' as regclass)
        join pg_rewrite rule on rule.oid = link.objid and rule.ev_class <> dependent.oid)
      select cast(cast(c.oid as regclass) as text) as name,
        pg_get_viewdef(c.oid) as query,
        coalesce(' with (' || array_to_string(c.reloptions, ', ') || ')', '') as options,
        c.relkind = 'v'
          and not exists (select from pg_trigger where tgrelid = c.oid)
          and not exists (select from pg_rewrite where ev_class = c.oid and rulename <> '_RETURN')
          and not exists (select from pg_attribute where attrelid = c.oid and attacl is not null) as plain,
        concat_ws('; ',
          format('comment on view %s is %L', cast(c.oid as regclass), obj_description(c.oid, 'pg_class')),
          (select string_agg(format('grant %s on %s to %s%s', privilege_type, cast(c.oid as regclass),
              case grantee when 0 then 'public' else cast(cast(grantee as regrole) as text) end,
              case when is_grantable then ' with grant option' end), '; ')
            from aclexplode(c.relacl)),
          format('alter view %s owner to %s', cast(c.oid as regclass), cast(c.relowner as regrole))) as rights
      from pg_class c join (select oid, max(depth) as depth from dependent group by oid) d on d.oid = c.oid
      order by d.depth, c.oid
      """;

  private record View(String name, String query, String options, boolean plain, String rights) {}

  private PostgresViews() {}

  static void replace(Handle sql, String name, String query) throws SQLException {
    sql.savepoint("twofold_view");
    try {
      Dialect.execute(sql, "create or replace view " + name + " as " + query);
    } catch (SQLException e) {
      if (!COLUMNS_DIFFER.equals(e.getSQLState())) {
        throw e;
      }
      sql.rollbackToSavepoint("twofold_view");
      recreate(sql, name, query);
    }
  }

  private static void recreate(Handle sql, String name, String query) throws SQLException {
    List<View> views =
        sql.createQuery(DEPENDENTS)
            .bind(0, name)
            .map((row, _) ->
                new View(
                    row.getString("name"),
                    row.getString("query"),
                    row.getString("options"),
                    row.getBoolean("plain"),
                    row.getString("rights")))
            .list();
    for (int i = views.size() - 1; i >= 0; i--) {
      if (!views.get(i).plain()) {
        throw new TwofoldException(
            "The columns of "
                + name
                + " change, and "
                + views.get(i).name()
                + " cannot be made again as it is, since it is materialized or has triggers, rules or column rights. Drop it, and run again.");
      }
      Dialect.execute(sql, "drop view " + views.get(i).name());
    }
    for (int i = 0; i < views.size(); i++) {
      View view = views.get(i);
      try {
        Dialect.execute(
            sql,
            "create view "
                + view.name()
                + view.options()
                + " as "
                + (i == 0 ? query : view.query()));
        Dialect.execute(sql, view.rights());
      } catch (SQLException e) {
        SqlFailures.rethrowIfPassing(e);
        throw new TwofoldException(
            "Readers stay on the old "
                + name
                + ", because the view "
                + view.name()
                + " does not fit its new columns. Change or drop that view, and run again. "
                + e.getMessage(),
            e);
      }
    }
  }
}
