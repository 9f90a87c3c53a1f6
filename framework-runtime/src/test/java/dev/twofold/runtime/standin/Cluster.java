package dev.twofold.runtime.standin;

import io.grpc.BindableService;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.StatusException;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import io.kurrent.dbclient.proto.gossip.GossipGrpc;
import io.kurrent.dbclient.proto.gossip.GossipOuterClass.ClusterInfo;
import io.kurrent.dbclient.proto.gossip.GossipOuterClass.EndPoint;
import io.kurrent.dbclient.proto.gossip.GossipOuterClass.MemberInfo;
import io.kurrent.dbclient.proto.projections.ProjectionsGrpc;
import io.kurrent.dbclient.proto.shared.Shared;
import io.kurrent.dbclient.proto.streams.StreamsGrpc;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/** The stand-in's nodes. They serve one log, and differ only in which of them leads. */
final class Cluster extends GossipGrpc.GossipImplBase {
  static final String HOST = "127.0.0.1";

  private static final Metadata.Key<String> REQUIRES_LEADER =
      Metadata.Key.of("requires-leader", Metadata.ASCII_STRING_MARSHALLER);

  private final List<BindableService> services;
  private final List<Node> nodes = new CopyOnWriteArrayList<>();
  private volatile int leader;

  Cluster(BindableService... services) {
    this.services = List.of(services);
  }

  void addNode() {
    Node node = new Node();
    node.start();
    nodes.add(node);
  }

  List<String> addresses() {
    return nodes.stream().map(node -> HOST + ":" + node.port).toList();
  }

  void electNext() {
    leader = (leader + 1) % nodes.size();
  }

  StatusException notLeader() {
    return Faults.notLeader(nodes.get(leader).port);
  }

  void start() {
    nodes.forEach(Node::start);
  }

  void stop() throws InterruptedException {
    for (Node node : nodes) {
      node.server.shutdownNow().awaitTermination();
    }
  }

  @Override
  public void read(Shared.Empty request, StreamObserver<ClusterInfo> out) {
    ClusterInfo.Builder gossip = ClusterInfo.newBuilder();
    for (Node node : nodes) {
      gossip
          .addMembersBuilder()
          .setInstanceId(Shared.UUID.newBuilder().setString(new UUID(0, node.port).toString()))
          .setIsAlive(true)
          .setState(node.leads() ? MemberInfo.VNodeState.Leader : MemberInfo.VNodeState.Follower)
          .setHttpEndPoint(EndPoint.newBuilder().setAddress(HOST).setPort(node.port));
    }
    out.onNext(gossip.build());
    out.onCompleted();
  }

  private final class Node implements ServerInterceptor {
    volatile int port;
    Server server;

    boolean leads() {
      return nodes.indexOf(this) == leader;
    }

    void start() {
      NettyServerBuilder builder =
          NettyServerBuilder.forAddress(
                  new InetSocketAddress(InetAddress.getLoopbackAddress(), port))
              .permitKeepAliveTime(1, TimeUnit.SECONDS)
              .intercept(this)
              .addService(Cluster.this);
      services.forEach(builder::addService);
      try {
        server = builder.build().start();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      port = server.getPort();
    }

    /** A follower redirects those who require the leader, and never answers about projections. */
    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
        ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
      String service = call.getMethodDescriptor().getServiceName();
      boolean redirects =
          StreamsGrpc.SERVICE_NAME.equals(service) && "true".equals(headers.get(REQUIRES_LEADER));
      if (leads() || !(redirects || ProjectionsGrpc.SERVICE_NAME.equals(service))) {
        return next.startCall(call, headers);
      }
      if (redirects) {
        StatusException refusal = notLeader();
        call.close(refusal.getStatus(), refusal.getTrailers());
      }
      return new ServerCall.Listener<>() {};
    }
  }
}
