# pre-commit never passes on a deleted file, and one file's edit can break another: so these always run, on the whole.
- id: arbitre-check
  name: arbitre check
  description: Checks a whole rulebook. `args` names its folder.
  entry: arbitre check
  args: [.]
  language: python
  always_run: true
  pass_filenames: false
- id: arbitre-test
  name: arbitre test
  description: Runs a rulebook's examples. `args` names its folder.
  entry: arbitre test
  args: [.]
  language: python
  always_run: true
  pass_filenames: false
