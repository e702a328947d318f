# The simulator serves these for scene.yaml, and server.py serves them in ROS 2.
facts: [[open, closed], [full, empty]]
skills:
  - name: open
    does: open {thing}
    action: /lab/open
    type: lab_msgs/action/Use
    goal: { thing: "{thing.id}" }
    needs: { thing: [closed] }
    makes: { thing: [open] }
  - name: close
    does: close {thing}
    action: /lab/close
    type: lab_msgs/action/Use
    goal: { thing: "{thing.id}" }
    needs: { thing: [open] }
    makes: { thing: [closed] }
  - name: pour
    does: pour {source} into {target}
    action: /lab/pour
    type: lab_msgs/action/Use
    goal: { thing: "{source.id}", target: "{target.id}", above: "{target.top}" }
    # Leave these two out, and the model works them out.
    needs: { source: [open, full], target: [empty] }
    makes: { source: [empty], target: [full] }
    timeout: 30
