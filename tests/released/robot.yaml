name: bench
url: ws://127.0.0.1:9090
hardware: false
unmeasured: []
urdf_fingerprint: urdf-3ee6e611eb57
base: base_link
tip: tool
tool_offset:
  xyz: [0, 0, 0]
  rpy: [0, -0, 0]
packages: {}
arm:
  action: /arm_controller/follow_joint_trajectory
  description: /robot_description
  joint_states: [/joint_states]
  path_tolerance: 0.1
  goal_tolerance: 0.01
gripper:
  joint: finger_joint
  widths: [[0, 0], [0.04, 0.08]]
  effort: 20
  finger: [0.02, 0.01, 0.055]
  hand: [0.05, 0.11, 0.057]
  fingertip: 0.009
  advance: 0
  interface: gripper_command
  action: /gripper_controller/gripper_cmd
home:
  joint1: 0
  joint2: -0.4
  joint3: 0
  joint4: -2.1
  joint5: 0
  joint6: 1.7
  joint7: 0.7853981633974483
limits: {}
perception:
  labels: {}
  steady_ids: true
  sees_everything: true
  frames: 1
  correction:
    xyz: [0, 0, 0]
    rpy: [0, 0, 0]
  static_frames: []
table:
  height: 0
  area:
    min: [0.28, -0.35]
    max: [0.7, 0.35]
obstacles: []
fixtures: []
rules: {}
timeouts:
  startup: 30
  link: 30
  perception: 30
  progress: 30
  claim: 1
