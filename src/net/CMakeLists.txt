tumbler_module(net
  SOURCES cells.cpp client.cpp input_feed.cpp local_player.cpp manifest.cpp module.cpp pace.cpp player_seats.cpp
          protocol.cpp records.cpp replica_feed.cpp replica_follower.cpp replica_table.cpp rollback_follower.cpp
          server.cpp server_events.cpp spawned_entities.cpp udp_transport.cpp wire_input.cpp
  USES ecs reflect state input scene assets appearance physics animation gameplay script
  PACKAGES ENetLibrary XxHash
  PRIVATE ENetLibrary::ENetLibrary XxHash::XxHash)
