module shop.app {
  requires static lombok;
  requires dev.twofold.annotations;
  requires dev.twofold.runtime;
  requires com.fasterxml.jackson.databind;
  requires shop.events;

  opens shop.app;
}
