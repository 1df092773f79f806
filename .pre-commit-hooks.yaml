# pre-commit cannot build a crate with features, so these need `agentdef` on the PATH.
# They look at the whole repository, as pre-commit names no deleted file.
- id: agentdef-check
  name: agentdef check
  description: Check every AI agent definition in the repository
  entry: agentdef check .
  language: system
  pass_filenames: false
  always_run: true
- id: agentdef-fmt
  name: agentdef fmt
  description: Put every AI agent definition in the standard layout
  entry: agentdef fmt --write .
  language: system
  pass_filenames: false
  always_run: true
