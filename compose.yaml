# A KurrentDB for trying Twofold: kurrentdb://localhost:2113?tls=false
# It checks no credentials, so it listens on this machine only.
services:
  kurrentdb:
    image: docker.kurrent.io/kurrent-latest/kurrentdb:latest
    environment:
      KURRENTDB_INSECURE: "true"
      KURRENTDB_RUN_PROJECTIONS: All
      KURRENTDB_START_STANDARD_PROJECTIONS: "true"
    ports:
      - 127.0.0.1:2113:2113
