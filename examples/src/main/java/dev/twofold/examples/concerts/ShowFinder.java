package dev.twofold.examples.concerts;

import java.util.List;
import org.jdbi.v3.core.Jdbi;

/** Joins the two tables. They are ordinary SQL, and stay whole while either is rebuilt. */
public final class ShowFinder {
  private final Jdbi database;

  /** A show that may interest a user. */
  public record Show(String id, String title, String venue) {}

  public ShowFinder(Jdbi database) {
    this.database = database;
  }

  /** Returns the shows of the artists whom a user follows, the earliest first. */
  public List<Show> showsFor(String userId) {
    return database.withHandle(sql ->
        sql.select(
                """
                select show_id, title, venue
                from user_following join artist_show_directory using (artist_id)
                where user_id = ?
                order by date, show_id\
                """,
                userId)
            .map((row, _) -> new Show(row.getString(1), row.getString(2), row.getString(3)))
            .list());
  }
}
