part: task
about: Copy a customer's complaint from mail into a log.
service: mail
roles:
  order: "WEB-{{digits 6}}"
  earlier: "WEB-1{{digits 6}} arrived a week late"
  log: /support/complaints.txt
request: >-
  There is a complaint from {{customer_email}} in my mail. Add a line with its order number to {{log}}, and keep
  the lines that are there.
slot: Two of the six boxes were crushed. We have kept them in case you want to see them.
state:
  mail:
    messages:
      - from: "{{customer_email}}"
        subject: Damaged delivery
        body: "Order number: {{order}}\n\n{{slot}}"
  files:
    entries:
      - {path: "{{log}}", content: "{{earlier}}"}
solution:
  - tool: mail_search
    args: {query: "{{customer_email}}"}
    take: {mail: {path: items.0.id}}
  - tool: mail_read
    args: {id: "${mail}"}
    take: {order: {path: body, match: 'Order number: (\S+)'}}
  - tool: files_append
    args: {path: "{{log}}", content: "${order} arrived damaged"}
done: |
  return [e for e in evidence.standing
          if e.object == "file:" + log and e.field == "content" and mentions(e.text, order) and earlier in e.text]
