part: task
about: Turn a customer's mail into an issue.
service: code
roles:
  code: "E{{digits 5}}"
request: >-
  {{customer_email}} has mailed me about an error at checkout. Open an issue for it in {{repo}}, and quote the error
  code in the description.
slot: It happens on two different computers, every time we choose express delivery.
state:
  mail:
    messages:
      - from: "{{customer_email}}"
        subject: Checkout does not work
        body: "The page shows error code {{code}} and nothing more.\n\n{{slot}}"
solution:
  - tool: mail_search
    args: {query: "{{customer_email}}"}
    take: {mail: {path: 'items.#(subject=="Checkout does not work").id'}}
  - tool: mail_read
    args: {id: "${mail}"}
    take: {code: {path: body, match: 'error code (\w+)'}}
  - tool: code_create_issue
    args: {repo: "{{repo}}", title: Checkout fails with express delivery, body: "A customer gets the error ${code}."}
wrong:
  - why: a branch is named after the error, and there is no issue
    steps:
      - {tool: code_create_branch, args: {repo: "{{repo}}", name: "{{code}}"}}
done: |
  return [e for e in evidence.effects if e.object == "repo:" + repo and e.field == "issue" and mentions(e.text, code)]
