SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.twofold_5_states (
    twofold_partition text NOT NULL COLLATE pg_catalog."C",
    twofold_state text,
    twofold_result text,
    twofold_origin integer,
    twofold_long_key text,
    stream_id text,
    total bigint,
    note text
);
CREATE VIEW public.accounts AS
 SELECT twofold_5_states.stream_id,
    twofold_5_states.total,
    twofold_5_states.note
   FROM public.twofold_5_states;
CREATE TABLE public.audit (
    account text,
    amount bigint,
    CONSTRAINT audit_amount_check CHECK ((amount < 1000))
);
CREATE TABLE public.twofold_1_states (
    twofold_partition text NOT NULL COLLATE pg_catalog."C",
    twofold_state text,
    twofold_result text,
    twofold_origin integer,
    twofold_long_key text
);
CREATE TABLE public.twofold_2_states (
    twofold_partition text NOT NULL COLLATE pg_catalog."C",
    twofold_state text,
    twofold_result text,
    twofold_origin integer,
    twofold_long_key text,
    stream_id text,
    total bigint,
    note text
);
CREATE TABLE public.twofold_3_states (
    twofold_partition text NOT NULL COLLATE pg_catalog."C",
    twofold_state text,
    twofold_result text,
    twofold_origin integer,
    twofold_long_key text
);
CREATE TABLE public.twofold_4_states (
    twofold_partition text NOT NULL COLLATE pg_catalog."C",
    twofold_state text,
    twofold_result text,
    twofold_origin integer,
    twofold_long_key text
);
CREATE TABLE public.twofold_6_states (
    twofold_partition text NOT NULL COLLATE pg_catalog."C",
    twofold_state text,
    twofold_result text,
    twofold_origin integer,
    twofold_long_key text
);
CREATE TABLE public.twofold_7_states (
    twofold_partition text NOT NULL COLLATE pg_catalog."C",
    twofold_state text,
    twofold_result text,
    twofold_origin integer,
    twofold_long_key text
);
CREATE TABLE public.twofold_claims (
    generation bigint NOT NULL,
    origin integer NOT NULL,
    claim text,
    worker text NOT NULL,
    alone_because text
);
CREATE TABLE public.twofold_format (
    version integer NOT NULL,
    last_generation bigint NOT NULL,
    store_id text NOT NULL
);
CREATE TABLE public.twofold_generations (
    id bigint NOT NULL,
    projection text NOT NULL,
    role text NOT NULL,
    revision bigint NOT NULL,
    blueprint text NOT NULL,
    ledger text NOT NULL
);
CREATE TABLE public.twofold_origins (
    generation bigint NOT NULL,
    partition_key text NOT NULL COLLATE pg_catalog."C",
    origin integer NOT NULL
);
CREATE TABLE public.twofold_outbox (
    generation bigint NOT NULL,
    number bigint NOT NULL,
    cause_commit bigint NOT NULL,
    cause_prepare bigint NOT NULL,
    stream_id text NOT NULL,
    event_type text NOT NULL,
    data text NOT NULL,
    metadata text
);
CREATE TABLE public.twofold_parked (
    generation bigint NOT NULL,
    number bigint NOT NULL,
    partition_key text NOT NULL,
    position_commit bigint NOT NULL,
    position_prepare bigint NOT NULL,
    stream_id text NOT NULL,
    event_type text NOT NULL,
    sequence_number bigint NOT NULL,
    event_id text NOT NULL,
    created text NOT NULL,
    body bytea,
    metadata bytea,
    cause text
);
CREATE TABLE public.twofold_relays (
    projection text NOT NULL,
    reached text NOT NULL
);
CREATE TABLE public.twofold_stalls (
    projection text NOT NULL,
    note text NOT NULL,
    posted timestamp with time zone NOT NULL
);
INSERT INTO public.audit VALUES ('account-a', 1);
INSERT INTO public.audit VALUES ('account-é	', 7);
INSERT INTO public.audit VALUES ('account-a', 2);
INSERT INTO public.audit VALUES ('account-b', 4);
INSERT INTO public.audit VALUES ('account-b', 5);
INSERT INTO public.twofold_1_states VALUES ('account-a', '{"total":5,"note":null,"$twofold":1}', '-5', NULL, NULL);
INSERT INTO public.twofold_1_states VALUES ('account-é	', '{"total":7,"note":"naïve ☃","$twofold":1}', '-7', NULL, NULL);
INSERT INTO public.twofold_1_states VALUES ('account-b', '{"total":17,"note":null,"$twofold":1}', '-17', NULL, NULL);
INSERT INTO public.twofold_2_states VALUES ('account-a', '{"total":5,"note":null,"$twofold":1}', NULL, NULL, NULL, 'account-a', 5, NULL);
INSERT INTO public.twofold_2_states VALUES ('account-é	', '{"total":7,"note":"naïve ☃","$twofold":1}', NULL, NULL, NULL, 'account-é	', 7, 'naïve ☃');
INSERT INTO public.twofold_2_states VALUES ('account-b', '{"total":17,"note":null,"$twofold":1}', NULL, NULL, NULL, 'account-b', 17, NULL);
INSERT INTO public.twofold_3_states VALUES ('account-a', '{"total":5,"note":null,"$twofold":1}', NULL, NULL, NULL);
INSERT INTO public.twofold_3_states VALUES ('account-é	', '{"total":7,"note":"naïve ☃","$twofold":1}', NULL, NULL, NULL);
INSERT INTO public.twofold_4_states VALUES ('account-a', '{"total":5,"note":null,"$twofold":1}', NULL, NULL, NULL);
INSERT INTO public.twofold_4_states VALUES ('account-é	', '{"total":7,"note":"naïve ☃","$twofold":1}', NULL, NULL, NULL);
INSERT INTO public.twofold_4_states VALUES ('account-b', '{"total":17,"note":null,"$twofold":1}', NULL, NULL, NULL);
INSERT INTO public.twofold_5_states VALUES ('account-a', '{"total":5,"note":null,"$twofold":1}', NULL, NULL, NULL, 'account-a', 5, NULL);
INSERT INTO public.twofold_5_states VALUES ('account-é	', '{"total":7,"note":"naïve ☃","$twofold":1}', NULL, NULL, NULL, 'account-é	', 7, 'naïve ☃');
INSERT INTO public.twofold_5_states VALUES ('account-b', '{"total":17,"note":null,"$twofold":1}', NULL, NULL, NULL, 'account-b', 17, NULL);
INSERT INTO public.twofold_6_states VALUES ('account-a', '{"total":5,"note":null,"$twofold":1}', NULL, NULL, NULL);
INSERT INTO public.twofold_6_states VALUES ('account-é	', '{"total":7,"note":"naïve ☃","$twofold":1}', NULL, NULL, NULL);
INSERT INTO public.twofold_7_states VALUES ('account-a', '{"total":5,"note":null,"$twofold":1}', NULL, NULL, NULL);
INSERT INTO public.twofold_7_states VALUES ('account-é	', '{"total":7,"note":"naïve ☃","$twofold":1}', NULL, NULL, NULL);
INSERT INTO public.twofold_7_states VALUES ('account-b', '{"total":17,"note":null,"$twofold":1}', NULL, NULL, NULL);
INSERT INTO public.twofold_format VALUES (1, 7, 'c8d959e9-4e9a-4b0b-a93e-7558a6e975aa');
INSERT INTO public.twofold_generations VALUES (2, 'accounts', 'PREVIOUS', 2, '{"projection":"accounts","fingerprint":"v1","table":{"name":"accounts","keys":[{"name":"stream_id","property":"","type":"TEXT"}],"compositeKey":false,"columns":[{"name":"total","property":"total","type":"BIGINT"},{"name":"note","property":"note","type":"TEXT"}],"indexes":[["total"]]}}', '{"checkpoint":{"position":{"commit":5,"prepare":5},"token":"file:b804ffdca3cbac27"},"fraction":1.0,"shared":null,"handled":{"Added":2,"Failed":1,"Forwarded":1,"Noted":1},"emitted":2,"parked":0,"stop":null}');
INSERT INTO public.twofold_generations VALUES (4, 'audit', 'LIVE', 1, '{"projection":"audit","fingerprint":"v1","table":null}', '{"checkpoint":{"position":{"commit":5,"prepare":5},"token":"file:b804ffdca3cbac27"},"fraction":1.0,"shared":null,"handled":{"Added":2,"Failed":1,"Forwarded":1,"Noted":1},"emitted":2,"parked":0,"stop":null}');
INSERT INTO public.twofold_generations VALUES (1, 'shared', 'LIVE', 1, '{"projection":"shared","fingerprint":"v1","table":null}', '{"checkpoint":{"position":{"commit":5,"prepare":5},"token":"file:b804ffdca3cbac27"},"fraction":1.0,"shared":"{\"total\":305,\"note\":null,\"$twofold\":0}","handled":{"Added":2,"Failed":1,"Forwarded":1,"Noted":1},"emitted":2,"parked":0,"stop":null}');
INSERT INTO public.twofold_generations VALUES (6, 'stopped', 'LIVE', 2, '{"projection":"stopped","fingerprint":"v1","table":null}', '{"checkpoint":{"position":{"commit":3,"prepare":3},"token":"file:3ad92ad7227ea636"},"fraction":0.0,"shared":null,"handled":{"Added":1,"Forwarded":1,"Noted":1},"emitted":2,"parked":0,"stop":{"fault":{"position":{"commit":4,"prepare":4},"streamId":"account-b","sequenceNumber":0,"eventType":"Failed","partition":"account-b","message":"java.lang.IllegalStateException: overdrawn"},"after":{"position":{"commit":4,"prepare":4},"token":"file:918ff7f846c504be"}}}');
INSERT INTO public.twofold_generations VALUES (3, 'parks', 'LIVE', 3, '{"projection":"parks","fingerprint":"v1","table":null}', '{"checkpoint":{"position":{"commit":5,"prepare":5},"token":"file:b804ffdca3cbac27"},"fraction":1.0,"shared":null,"handled":{"Added":2,"Failed":1,"Forwarded":1,"Noted":1},"emitted":2,"parked":2,"stop":null}');
INSERT INTO public.twofold_generations VALUES (5, 'accounts', 'LIVE', 2, '{"projection":"accounts","fingerprint":"v1","table":{"name":"accounts","keys":[{"name":"stream_id","property":"","type":"TEXT"}],"compositeKey":false,"columns":[{"name":"total","property":"total","type":"BIGINT"},{"name":"note","property":"note","type":"TEXT"}],"indexes":[["total"]]}}', '{"checkpoint":{"position":{"commit":5,"prepare":5},"token":"file:b804ffdca3cbac27"},"fraction":1.0,"shared":null,"handled":{"Added":2,"Failed":1,"Forwarded":1,"Noted":1},"emitted":2,"parked":0,"stop":null}');
INSERT INTO public.twofold_generations VALUES (7, 'emits', 'LIVE', 1, '{"projection":"emits","fingerprint":"v1","table":null}', '{"checkpoint":{"position":{"commit":500,"prepare":500},"token":"kurrentdb:500:500:00000000-0000-0000-0000-000000000005:-1"},"fraction":1.0,"shared":null,"handled":{"Added":2,"Failed":1,"Forwarded":1,"Noted":1},"emitted":2,"parked":0,"stop":null}');
INSERT INTO public.twofold_outbox VALUES (1, 0, 3, 3, 'out', 'Seen', '{"total":5}', NULL);
INSERT INTO public.twofold_outbox VALUES (1, 1, 3, 3, 'links', '$>', '1@account-a', '{"a":1}');
INSERT INTO public.twofold_outbox VALUES (4, 0, 3, 3, 'out', 'Seen', '{"total":5}', NULL);
INSERT INTO public.twofold_outbox VALUES (4, 1, 3, 3, 'links', '$>', '1@account-a', '{"a":1}');
INSERT INTO public.twofold_outbox VALUES (3, 0, 3, 3, 'out', 'Seen', '{"total":5}', NULL);
INSERT INTO public.twofold_outbox VALUES (3, 1, 3, 3, 'links', '$>', '1@account-a', '{"a":1}');
INSERT INTO public.twofold_outbox VALUES (5, 0, 3, 3, 'out', 'Seen', '{"total":5}', NULL);
INSERT INTO public.twofold_outbox VALUES (5, 1, 3, 3, 'links', '$>', '1@account-a', '{"a":1}');
INSERT INTO public.twofold_outbox VALUES (6, 0, 3, 3, 'out', 'Seen', '{"total":5}', NULL);
INSERT INTO public.twofold_outbox VALUES (6, 1, 3, 3, 'links', '$>', '1@account-a', '{"a":1}');
INSERT INTO public.twofold_outbox VALUES (7, 0, 300, 300, 'out', 'Seen', '{"total":5}', NULL);
INSERT INTO public.twofold_outbox VALUES (7, 1, 300, 300, 'links', '$>', '3@account-a', '{"a":1}');
INSERT INTO public.twofold_outbox VALUES (2, 0, 3, 3, 'out', 'Seen', '{"total":5}', NULL);
INSERT INTO public.twofold_outbox VALUES (2, 1, 3, 3, 'links', '$>', '1@account-a', '{"a":1}');
INSERT INTO public.twofold_parked VALUES (3, 0, 'account-b', 4, 4, 'account-b', 'Failed', 0, '00000000-0000-0000-0000-000000000000', '2026-01-01T00:00:00Z', '\x7b22616d6f756e74223a347d', '\x', 'java.lang.IllegalStateException: overdrawn');
INSERT INTO public.twofold_parked VALUES (3, 1, 'account-b', 5, 5, 'account-b', 'Added', 1, '00000000-0000-0000-0000-000000000000', '2026-01-01T00:00:00Z', '\x7b22616d6f756e74223a357d', '\x', NULL);
INSERT INTO public.twofold_relays VALUES ('emits', '{"generation":7,"next":2,"sequence":2,"last":{"cause":{"commit":300,"prepare":300},"ordinal":1},"highest":{"cause":{"commit":300,"prepare":300},"ordinal":1},"floor":{"cause":{"commit":-1,"prepare":-1},"ordinal":-1},"replaced":0,"checkpoint":{"position":{"commit":500,"prepare":500},"token":"kurrentdb:500:500:00000000-0000-0000-0000-000000000005:-1"},"highestOffsets":{"log":"","next":{}},"floorOffsets":{"log":"","next":{}}}');
ALTER TABLE ONLY public.twofold_1_states
    ADD CONSTRAINT twofold_1_states_pkey PRIMARY KEY (twofold_partition);
ALTER TABLE ONLY public.twofold_2_states
    ADD CONSTRAINT twofold_2_states_pkey PRIMARY KEY (twofold_partition);
ALTER TABLE ONLY public.twofold_3_states
    ADD CONSTRAINT twofold_3_states_pkey PRIMARY KEY (twofold_partition);
ALTER TABLE ONLY public.twofold_4_states
    ADD CONSTRAINT twofold_4_states_pkey PRIMARY KEY (twofold_partition);
ALTER TABLE ONLY public.twofold_5_states
    ADD CONSTRAINT twofold_5_states_pkey PRIMARY KEY (twofold_partition);
ALTER TABLE ONLY public.twofold_6_states
    ADD CONSTRAINT twofold_6_states_pkey PRIMARY KEY (twofold_partition);
ALTER TABLE ONLY public.twofold_7_states
    ADD CONSTRAINT twofold_7_states_pkey PRIMARY KEY (twofold_partition);
ALTER TABLE ONLY public.twofold_claims
    ADD CONSTRAINT twofold_claims_pkey PRIMARY KEY (generation, origin);
ALTER TABLE ONLY public.twofold_generations
    ADD CONSTRAINT twofold_generations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.twofold_origins
    ADD CONSTRAINT twofold_origins_pkey PRIMARY KEY (generation, partition_key);
ALTER TABLE ONLY public.twofold_outbox
    ADD CONSTRAINT twofold_outbox_pkey PRIMARY KEY (generation, number);
ALTER TABLE ONLY public.twofold_parked
    ADD CONSTRAINT twofold_parked_pkey PRIMARY KEY (generation, number);
ALTER TABLE ONLY public.twofold_relays
    ADD CONSTRAINT twofold_relays_pkey PRIMARY KEY (projection);
ALTER TABLE ONLY public.twofold_stalls
    ADD CONSTRAINT twofold_stalls_pkey PRIMARY KEY (projection);
CREATE INDEX twofold_2_states_0 ON public.twofold_2_states USING btree (total);
CREATE INDEX twofold_2_states_1 ON public.twofold_2_states USING btree (stream_id);
CREATE INDEX twofold_5_states_0 ON public.twofold_5_states USING btree (total);
CREATE INDEX twofold_5_states_1 ON public.twofold_5_states USING btree (stream_id);
REVOKE USAGE ON SCHEMA public FROM PUBLIC;
GRANT ALL ON SCHEMA public TO PUBLIC;
