-- What readers see. Twofold creates it; do not run this in Twofold's database.
create table "orders" (
  "shop_id" TEXT,
  "no" INTEGER,
  "status" TEXT,
  "placed_at" TEXT,
  "sum" TEXT,
  "lines" TEXT,
  primary key ("shop_id", "no")
);
create index "index1_orders" on "orders" ("status", "placed_at");
create index "index2_orders" on "orders" ("placed_at");
