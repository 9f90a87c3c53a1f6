module shop.events {
  requires transitive com.fasterxml.jackson.databind;

  exports shop.events;

  opens shop.events;
}
