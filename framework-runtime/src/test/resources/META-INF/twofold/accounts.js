// </pre><img id="injected" src="x">
fromCategory("account").foreachStream().when({});
