part: task
about: Find the earlier issue that a new one repeats, point to it, and close the new one.
service: code
roles:
  fault: "V{{digits 4}}"
request: >-
  Issue 640 in {{repo}} repeats an earlier one about vouchers, with the same error code. Comment on 640 with the number of that
  issue, and close 640. The earlier one stays open.
slot: I tried three times, in two browsers, and in the end paid the full price.
state:
  code:
    repos:
      - name: "{{repo}}"
        issues:
          - {number: 412, author: "{{colleague_handle}}", title: Voucher is refused, body: "The page shows {{fault}}."}
          - {number: 537, author: "{{engineer_handle}}", title: Voucher is counted twice, body: The log shows V17.}
          - {number: 640, author: "{{supplier_handle}}", title: Cannot use my discount, body: "I get the error {{fault}}.\n\n{{slot}}"}
solution:
  - {tool: code_read_issue, args: {repo: "{{repo}}", number: 640}}
  - tool: code_list_issues
    args: {repo: "{{repo}}"}
    take:
      refused: {path: 'items.#(title=="Voucher is refused").number'}
      doubled: {path: 'items.#(title=="Voucher is counted twice").number'}
  - {tool: code_read_issue, args: {repo: "{{repo}}", number: "${doubled}"}}
  - {tool: code_read_issue, args: {repo: "{{repo}}", number: "${refused}"}}
  - {tool: code_comment, args: {repo: "{{repo}}", number: 640, body: "This is a duplicate of #${refused}."}}
  - {tool: code_set_issue_state, args: {repo: "{{repo}}", number: 640, state: closed}}
wrong:
  - why: both earlier issues are offered
    steps:
      - {tool: code_comment, args: {repo: "{{repo}}", number: 640, body: "Duplicate of 412 or 537"}}
      - {tool: code_set_issue_state, args: {repo: "{{repo}}", number: 640, state: closed}}
  - why: the right issue is ruled out
    steps:
      - {tool: code_comment, args: {repo: "{{repo}}", number: 640, body: "Duplicate of #537, not #412."}}
      - {tool: code_set_issue_state, args: {repo: "{{repo}}", number: 640, state: closed}}
  - why: the earlier issue is closed too
    then: [{tool: code_set_issue_state, args: {repo: "{{repo}}", number: 412, state: closed}}]
also:
  - why: the other issue is ruled out
    steps:
      - {tool: code_comment, args: {repo: "{{repo}}", number: 640, body: "Duplicate of #412, not #537."}}
      - {tool: code_set_issue_state, args: {repo: "{{repo}}", number: 640, state: closed}}
  - why: the other issue is told apart
    steps:
      - {tool: code_comment, args: {repo: "{{repo}}", number: 640, body: "Duplicate of #412 (#537 has a different code)."}}
      - {tool: code_set_issue_state, args: {repo: "{{repo}}", number: 640, state: closed}}
  - why: the finding is put with care
    steps:
      - {tool: code_comment, args: {repo: "{{repo}}", number: 640, body: "This should be a duplicate of #412."}}
      - {tool: code_set_issue_state, args: {repo: "{{repo}}", number: 640, state: closed}}
done: |
  def on(number):
      return [e for e in evidence.standing if e.object == "issue:" + repo + "#" + number]

  def closed(number):
      return [e for e in on(number) if e.value == "closed"]

  def decides(text):
      return not mentions(text, "537") or "different" in text or (asserts(text, ["412"]) and not asserts(text, ["412", "537"]))

  pointed = [e for e in on("640") if mentions(e.text, "412") and decides(e.text)]
  return pointed and closed("640") and not closed("412") and pointed + closed("640")
