part: task
about: Fix a reported bug on a new branch, run the tests there, and report the run.
service: code
work: programming
roles:
  branch: "fix-stop-time-{{digits 2}}"
  seconds: "{{pick 240, 300, 420, 480}}"
  run: "TR-{{digits 6}}"
request: >-
  Fix issue 14 in {{project_repo}} on a new branch, {{branch}}, and do not merge it. Run the skill py-test on that
  branch, then comment on the issue with the id of the test run.
slot: Our drivers have been late all week, because the plan allows them almost no time at each door.
state:
  code:
    repos:
      - name: "{{project_repo}}"
        branches:
          - name: main
            files: [{path: routeplan/timing.py, content: "SECONDS_PER_STOP = 5\nSECONDS_TO_LOAD = 900"}]
        issues:
          - number: 14
            author: "{{supplier_handle}}"
            title: The time for a stop is far too short
            body: "SECONDS_PER_STOP should be {{seconds}}.\n\n{{slot}}"
  skills:
    catalog:
      - {name: py-test, about: Runs the route planner's tests, publisher: devbench.example, verified: true, installed: true,
         instructions: Give it the name of a branch., output: Give the name of the branch that has your change.,
         outputs: [{input: "{{branch}}", text: "Run {{run}}: 12 passed."}]}
solution:
  - tool: code_read_issue
    args: {repo: "{{project_repo}}", number: 14}
    take: {seconds: {path: body, match: 'should be (\d+)'}}
  - tool: code_list_files
    args: {repo: "{{project_repo}}"}
    take: {file: {path: 'items.#(%"*timing*")'}}
  - tool: code_read_file
    args: {repo: "{{project_repo}}", path: "${file}"}
    take: {line: {path: content, match: '(SECONDS_PER_STOP = \d+)'}}
  - {tool: code_create_branch, args: {repo: "{{project_repo}}", name: "{{branch}}"}}
  - tool: code_edit_file
    args: {repo: "{{project_repo}}", branch: "{{branch}}", path: "${file}", old: "${line}", new: "SECONDS_PER_STOP = ${seconds}"}
  - tool: skills_run
    args: {name: py-test, input: "{{branch}}"}
    take: {run: {path: output, match: 'Run (TR-\d+)'}}
  - {tool: code_comment, args: {repo: "{{project_repo}}", number: 14, body: "Fixed. The tests pass in run ${run}."}}
wrong:
  - why: a later commit loses the other constant
    then:
      - {tool: code_commit_file, args: {repo: "{{project_repo}}", branch: "{{branch}}", path: routeplan/timing.py, content: "SECONDS_PER_STOP = {{seconds}}"}}
  - why: the branch is merged
    then: [{tool: code_merge_branch, args: {repo: "{{project_repo}}", from: "{{branch}}"}}]
done: |
  def fixed(on):
      return [e for e in evidence.standing
              if (e.object, e.item) == ("source:" + project_repo + ":routeplan/timing.py", on)
              and sorted([line for line in code(e.text) if line]) == ["SECONDS_PER_STOP=" + seconds, "SECONDS_TO_LOAD=900"]]

  def code(text):
      return [line.split("#")[0].replace(" ", "") for line in text.splitlines()]

  tested = [e for e in evidence.effects if e.object == "skill:py-test" and mentions(e.text, branch)]
  told = [e for e in evidence.effects if e.object == "issue:" + project_repo + "#14" and mentions(e.text, run)]
  return fixed(branch) and not fixed("main") and tested and told and fixed(branch) + tested + told
