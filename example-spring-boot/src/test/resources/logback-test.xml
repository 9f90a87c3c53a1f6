<!-- The tests provoke failures on purpose. -->
<configuration>
  <root level="off"/>
</configuration>
