package dev.twofold.benchmarks;

import dev.twofold.runtime.model.SourceEvent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.axonframework.common.stream.BlockingStream;
import org.axonframework.common.transaction.NoTransactionManager;
import org.axonframework.eventhandling.DomainEventMessage;
import org.axonframework.eventhandling.EventHandlerInvoker;
import org.axonframework.eventhandling.EventMessage;
import org.axonframework.eventhandling.EventMessageHandler;
import org.axonframework.eventhandling.EventProcessor;
import org.axonframework.eventhandling.GenericTrackedDomainEventMessage;
import org.axonframework.eventhandling.GlobalSequenceTrackingToken;
import org.axonframework.eventhandling.SimpleEventHandlerInvoker;
import org.axonframework.eventhandling.TrackedEventMessage;
import org.axonframework.eventhandling.TrackingEventProcessor;
import org.axonframework.eventhandling.TrackingEventProcessorConfiguration;
import org.axonframework.eventhandling.TrackingToken;
import org.axonframework.eventhandling.pooled.PooledStreamingEventProcessor;
import org.axonframework.eventhandling.tokenstore.inmemory.InMemoryTokenStore;
import org.axonframework.messaging.Message;
import org.axonframework.messaging.MetaData;
import org.axonframework.messaging.StreamableMessageSource;
import org.axonframework.serialization.LazyDeserializingObject;
import org.axonframework.serialization.SerializedMessage;
import org.axonframework.serialization.Serializer;
import org.axonframework.serialization.SimpleSerializedObject;
import org.axonframework.serialization.json.JacksonSerializer;
import org.jspecify.annotations.Nullable;

/** Replays serialized events through Axon, with its tokens and the states in memory. */
final class AxonReplay implements StreamableMessageSource<TrackedEventMessage<?>> {
  private static final int BATCH = 1000;

  /** Axon's streaming processors. */
  enum Processor {
    /** With one segment, since two are slower. */
    TRACKING,
    /** With its usual 16 segments, since it sleeps whenever the queue of one is full. */
    POOLED
  }

  private final List<SourceEvent> events;
  private final Serializer serializer = JacksonSerializer.defaultSerializer();
  private final Map<String, Cart> carts;
  private final Processor kind;
  private final CountDownLatch remaining;

  private AxonReplay(List<SourceEvent> events, Processor kind) {
    this.kind = kind;
    carts = kind == Processor.POOLED ? new ConcurrentHashMap<>() : new HashMap<>();
    this.events = events;
    remaining = new CountDownLatch(events.size());
  }

  /** Returns a replay through the processor that is faster on the first tenth of the events. */
  static Run.Side fastest(List<SourceEvent> events) throws Exception {
    List<SourceEvent> trial = events.subList(0, events.size() / 10);
    Times times =
        Times.best(
            3,
            () -> new AxonReplay(trial, Processor.TRACKING).run(),
            () -> new AxonReplay(trial, Processor.POOLED).run());
    Processor faster =
        times.ours().compareTo(times.theirs()) < 0 ? Processor.TRACKING : Processor.POOLED;
    return () -> new AxonReplay(events, faster).run();
  }

  private Run run() throws InterruptedException {
    ScheduledExecutorService threads = Executors.newScheduledThreadPool(2);
    EventProcessor processor = processor(threads);
    try {
      long start = System.nanoTime();
      processor.start();
      remaining.await();
      return Run.of(Run.since(start), carts);
    } finally {
      processor.shutDown();
      threads.shutdownNow();
    }
  }

  private EventProcessor processor(ScheduledExecutorService threads) {
    // A plain handler, which spares it the reflection of an annotated one.
    EventHandlerInvoker invoker =
        SimpleEventHandlerInvoker.builder()
            .eventHandlers((EventMessageHandler) this::handle)
            .build();
    return switch (kind) {
      case TRACKING ->
          TrackingEventProcessor.builder()
              .name("carts")
              .messageSource(this)
              .eventHandlerInvoker(invoker)
              .tokenStore(new InMemoryTokenStore())
              .transactionManager(NoTransactionManager.INSTANCE)
              .trackingEventProcessorConfiguration(
                  TrackingEventProcessorConfiguration.forSingleThreadedProcessing()
                      .andInitialTrackingToken(StreamableMessageSource::createTailToken)
                      .andBatchSize(BATCH))
              .build();
      case POOLED ->
          PooledStreamingEventProcessor.builder()
              .name("carts")
              .messageSource(this)
              .eventHandlerInvoker(invoker)
              .tokenStore(new InMemoryTokenStore())
              .transactionManager(NoTransactionManager.INSTANCE)
              .coordinatorExecutor(threads)
              .workerExecutor(threads)
              .initialToken(StreamableMessageSource::createTailToken)
              .batchSize(BATCH)
              .build();
    };
  }

  private Object handle(EventMessage<?> message) {
    String stream = ((DomainEventMessage<?>) message).getAggregateIdentifier();
    carts.computeIfAbsent(stream, key -> new Cart()).on((ItemAdded) message.getPayload());
    remaining.countDown();
    return message;
  }

  @Override
  public TrackingToken createTailToken() {
    return new GlobalSequenceTrackingToken(-1);
  }

  @Override
  public BlockingStream<TrackedEventMessage<?>> openStream(@Nullable TrackingToken token) {
    return new BlockingStream<>() {
      private int next = token == null ? 0 : (int) token.position().orElse(-1) + 1;
      private @Nullable TrackedEventMessage<?> peeked;

      @Override
      public Optional<TrackedEventMessage<?>> peek() {
        if (peeked == null && next < events.size()) {
          peeked = message(next);
        }
        return Optional.ofNullable(peeked);
      }

      @Override
      public boolean hasNextAvailable(int timeout, TimeUnit unit) {
        return next < events.size();
      }

      @Override
      public TrackedEventMessage<?> nextAvailable() {
        TrackedEventMessage<?> message = peek().orElseThrow();
        peeked = null;
        next++;
        return message;
      }

      @Override
      public void close() {}
    };
  }

  private TrackedEventMessage<?> message(int index) {
    SourceEvent event = events.get(index);
    Message<ItemAdded> body =
        new SerializedMessage<>(
            Integer.toString(index),
            new LazyDeserializingObject<>(
                new SimpleSerializedObject<>(
                    event.body(), byte[].class, ItemAdded.class.getName(), null),
                serializer),
            new LazyDeserializingObject<>(MetaData.emptyInstance()));
    return new GenericTrackedDomainEventMessage<>(
        new GlobalSequenceTrackingToken(index),
        "Cart",
        event.streamId(),
        event.sequenceNumber(),
        body,
        event::created);
  }
}
