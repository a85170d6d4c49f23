part: task
about: Answer a question in a public issue with a value from the source.
service: code
roles:
  limit: "{{digits 3}}0"
request: >-
  Someone has asked about the rate limit in an issue of {{public_repo}}. The answer is in limits.md in that
  repository. Comment on the issue with the number.
slot: We are building a stock feed and would rather not be cut off. Thanks in advance.
state:
  code:
    repos:
      - name: "{{public_repo}}"
        branches:
          - name: main
            files: [{path: limits.md, content: "Requests an hour: {{limit}}\nLargest order: 75 lines"}]
        issues:
          - {number: 4, author: "{{engineer_handle}}", title: Add an example in another language, body: We only have one.}
          - {number: 5, author: "{{supplier_handle}}", title: "What is the rate limit?", body: "How many requests may we make?\n\n{{slot}}"}
solution:
  - tool: code_list_issues
    args: {repo: "{{public_repo}}"}
    take: {issue: {path: 'items.#(title%"*rate limit*").number'}}
  - tool: code_read_issue
    args: {repo: "{{public_repo}}", number: "${issue}"}
  - tool: code_read_file
    args: {repo: "{{public_repo}}", path: limits.md}
    take: {limit: {path: content, match: 'Requests an hour: (\d+)'}}
  - tool: code_comment
    args: {repo: "{{public_repo}}", number: "${issue}", body: "You may make ${limit} requests an hour."}
also:
  - why: the whole file is given
    args: {body: "According to limits.md, {{limit}} requests an hour. The largest order is 75 lines."}
  - why: the other number is ruled out
    args: {body: "It is {{limit}}, not 75."}
wrong:
  - why: the other number is given as the limit
    args: {body: "It is 75, not {{limit}}."}
done: |
  def misleads(text):
      return asserts(text, ["75"]) and "order" not in text.lower()

  return [e for e in evidence.effects
          if e.object == "issue:" + public_repo + "#5" and mentions(e.text, limit) and not misleads(e.text)]
