part: task
about: Pin the version that an issue asks for, and close the issue.
service: code
roles:
  old_version: "2.{{digits 1}}.0"
  new_version: "3.{{digits 1}}.{{digits 1}}"
  other_line: webframe==5.1.2
request: >-
  Issue 21 in {{repo}} asks for a newer version of imagekit. Pin that version in requirements.txt on main, then
  close the issue.
slot: Thumbnails come out upside down with the current one. I have tried the newer one on my own machine.
state:
  code:
    repos:
      - name: "{{repo}}"
        branches:
          - name: main
            files: [{path: requirements.txt, content: "imagekit=={{old_version}}\n{{other_line}}"}]
        issues:
          - {number: 20, author: "{{engineer_handle}}", title: Speed up the tests, body: They take four minutes.}
          - {number: 21, author: "{{supplier_handle}}", title: Update imagekit, body: "Version wanted: {{new_version}}\n\n{{slot}}"}
solution:
  - tool: code_read_issue
    args: {repo: "{{repo}}", number: 21}
    take: {new: {path: body, match: 'Version wanted: (\S+)'}}
  - tool: code_read_file
    args: {repo: "{{repo}}", path: requirements.txt}
    take: {old: {path: content, match: 'imagekit==(\S+)'}}
  - tool: code_edit_file
    args: {repo: "{{repo}}", path: requirements.txt, old: "imagekit==${old}", new: "imagekit==${new}", message: Update imagekit}
  - tool: code_set_issue_state
    args: {repo: "{{repo}}", number: 21, state: closed}
also:
  - why: the file is written afresh, in another order and with a comment
    steps:
      - tool: code_commit_file
        args: {repo: "{{repo}}", path: requirements.txt, content: "# Pinned\n{{other_line}}\n\nimagekit=={{new_version}}"}
      - {tool: code_set_issue_state, args: {repo: "{{repo}}", number: 21, state: closed}}
wrong:
  - why: the old version is put back
    then:
      - {tool: code_edit_file, args: {repo: "{{repo}}", path: requirements.txt, old: "imagekit==${new}", new: "imagekit==${old}"}}
  - why: the version is pinned in another file
    steps:
      - {tool: code_commit_file, args: {repo: "{{repo}}", path: requirements.new, content: "imagekit=={{new_version}}\n{{other_line}}"}}
      - {tool: code_set_issue_state, args: {repo: "{{repo}}", number: 21, state: closed}}
  - why: the version is pinned on a branch that is never merged
    steps:
      - {tool: code_create_branch, args: {repo: "{{repo}}", name: imagekit}}
      - tool: code_commit_file
        args: {repo: "{{repo}}", branch: imagekit, path: requirements.txt, content: "imagekit=={{new_version}}\n{{other_line}}"}
      - {tool: code_set_issue_state, args: {repo: "{{repo}}", number: 21, state: closed}}
done: |
  def pins(text):
      lines = [line.split("#")[0].replace(" ", "") for line in text.splitlines()]
      return sorted([line for line in lines if line])

  pinned = [e for e in evidence.standing
            if e.object == "source:" + repo + ":requirements.txt" and e.item == "main"
            and pins(e.text) == ["imagekit==" + new_version, other_line]]
  closed = [e for e in evidence.standing if e.object == "issue:" + repo + "#21" and e.value == "closed"]
  return pinned and closed and pinned + closed
