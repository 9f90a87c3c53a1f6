-- What readers see. Twofold creates it; do not run this in Twofold's database.
create table "orders" (
  "shop_id" text,
  "no" bigint,
  "status" text,
  "placed_at" timestamptz,
  "sum" numeric,
  "lines" jsonb,
  primary key ("shop_id", "no")
);
create index "index1_orders" on "orders" ("status", "placed_at");
create index "index2_orders" on "orders" ("placed_at");
