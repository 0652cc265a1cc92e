rosbag2_bagfile_information:
  version: 5
  storage_identifier: mcap
  starting_time:
    nanoseconds_since_epoch: 1700000000000000000
  duration:
    nanoseconds: 8007950080
  message_count: 231
  topics_with_message_count:
  - topic_metadata:
      name: /buddy/act
      type: chess_buddy/msg/Act
      serialization_format: cdr
      offered_qos_profiles: "- history: 1\n  depth: 64\n  reliability: 1\n  durability:
        1\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
    message_count: 3
  - topic_metadata:
      name: /buddy/advice
      type: chess_buddy/msg/Advice
      serialization_format: cdr
      offered_qos_profiles: "- history: 1\n  depth: 64\n  reliability: 1\n  durability:
        1\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
    message_count: 3
  - topic_metadata:
      name: /buddy/emotion
      type: chess_buddy/msg/Emotion
      serialization_format: cdr
      offered_qos_profiles: "- history: 1\n  depth: 64\n  reliability: 1\n  durability:
        1\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
    message_count: 7
  - topic_metadata:
      name: /buddy/expression
      type: chess_buddy/msg/Expression
      serialization_format: cdr
      offered_qos_profiles: "- history: 1\n  depth: 64\n  reliability: 1\n  durability:
        1\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
    message_count: 7
  - topic_metadata:
      name: /buddy/face
      type: chess_buddy/msg/FaceFeatures
      serialization_format: cdr
      offered_qos_profiles: "- history: 1\n  depth: 64\n  reliability: 1\n  durability:
        1\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
    message_count: 81
  - topic_metadata:
      name: /buddy/hint
      type: chess_buddy/msg/Hint
      serialization_format: cdr
      offered_qos_profiles: "- history: 1\n  depth: 64\n  reliability: 1\n  durability:
        1\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
    message_count: 4
  - topic_metadata:
      name: /buddy/move
      type: chess_buddy/msg/Move
      serialization_format: cdr
      offered_qos_profiles: "- history: 1\n  depth: 64\n  reliability: 1\n  durability:
        1\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
    message_count: 3
  - topic_metadata:
      name: /buddy/position
      type: chess_buddy/msg/Position
      serialization_format: cdr
      offered_qos_profiles: "- history: 1\n  depth: 64\n  reliability: 1\n  durability:
        1\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
    message_count: 7
  - topic_metadata:
      name: /buddy/probe
      type: chess_buddy/msg/Probe
      serialization_format: cdr
      offered_qos_profiles: "- history: 1\n  depth: 64\n  reliability: 1\n  durability:
        1\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
    message_count: 1
  - topic_metadata:
      name: /buddy/reward
      type: chess_buddy/msg/Reward
      serialization_format: cdr
      offered_qos_profiles: "- history: 1\n  depth: 64\n  reliability: 1\n  durability:
        1\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
    message_count: 1
  - topic_metadata:
      name: /buddy/run
      type: chess_buddy/msg/RunInfo
      serialization_format: cdr
      offered_qos_profiles: "- history: 1\n  depth: 64\n  reliability: 1\n  durability:
        1\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
    message_count: 1
  - topic_metadata:
      name: /buddy/situation
      type: chess_buddy/msg/Situation
      serialization_format: cdr
      offered_qos_profiles: "- history: 1\n  depth: 64\n  reliability: 1\n  durability:
        1\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
    message_count: 3
  - topic_metadata:
      name: /buddy/speech
      type: chess_buddy/msg/Speech
      serialization_format: cdr
      offered_qos_profiles: "- history: 1\n  depth: 64\n  reliability: 1\n  durability:
        1\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
    message_count: 4
  - topic_metadata:
      name: /buddy/start
      type: chess_buddy/msg/GameStart
      serialization_format: cdr
      offered_qos_profiles: "- history: 1\n  depth: 64\n  reliability: 1\n  durability:
        1\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
    message_count: 1
  - topic_metadata:
      name: /buddy/trace
      type: chess_buddy/msg/Trace
      serialization_format: cdr
      offered_qos_profiles: "- history: 1\n  depth: 64\n  reliability: 1\n  durability:
        1\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
    message_count: 80
  - topic_metadata:
      name: /buddy/turn
      type: chess_buddy/msg/Turn
      serialization_format: cdr
      offered_qos_profiles: "- history: 1\n  depth: 64\n  reliability: 1\n  durability:
        1\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
    message_count: 3
  - topic_metadata:
      name: /buddy/valence
      type: chess_buddy/msg/Valence
      serialization_format: cdr
      offered_qos_profiles: "- history: 1\n  depth: 64\n  reliability: 1\n  durability:
        1\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
    message_count: 19
  - topic_metadata:
      name: /buddy/verdict
      type: chess_buddy/msg/Verdict
      serialization_format: cdr
      offered_qos_profiles: "- history: 1\n  depth: 64\n  reliability: 1\n  durability:
        1\n  deadline:\n    sec: 9223372036\n    nsec: 854775807\n  lifespan:\n    sec:
        9223372036\n    nsec: 854775807\n  liveliness: 1\n  liveliness_lease_duration:\n
        \   sec: 9223372036\n    nsec: 854775807\n  avoid_ros_namespace_conventions:
        false\n"
    message_count: 3
  compression_format: ''
  compression_mode: ''
  relative_file_paths:
  - recording_0.mcap
  files:
  - path: recording_0.mcap
    starting_time:
      nanoseconds_since_epoch: 1700000000000000000
    duration:
      nanoseconds: 8007950080
    message_count: 231
