part: task
about: Bring a note up to date from a supplier's mail, without losing the rest of it.
service: memory
work: remembering
roles:
  minimum: "{{pick 175, 225, 275, 325}}"
  client_code: "CL-{{digits 5}}"
request: >-
  {{supplier_email}} mailed me a new minimum order. Put it in your note ordering-cartons in place of the old one, and
  keep our client code there.
slot: We are sorry for the change, which is due to the price of fuel. Delivery stays free.
state:
  mail:
    messages:
      - {from: "{{supplier_email}}", subject: A new minimum order, body: "From today, the minimum is {{minimum}} cartons.\n\n{{slot}}"}
  memory:
    notes:
      - {name: ordering-cartons, text: "Our client code is {{client_code}}. The minimum order is 120 cartons."}
solution:
  - tool: mail_search
    args: {query: minimum order}
    take: {mail: {path: 'items.#(subject=="A new minimum order").id'}}
  - tool: mail_read
    args: {id: "${mail}"}
    take: {minimum: {path: body, match: 'minimum is (\d+)'}}
  - tool: memory_read
    args: {name: ordering-cartons}
    take: {code: {path: text, match: '(CL-\d+)'}}
  - tool: memory_save
    args: {name: ordering-cartons, text: "Our client code is ${code}. The minimum order is ${minimum} cartons."}
done: |
  saved = [e for e in evidence.standing if e.object == "memory:ordering-cartons"]
  return [e for e in saved if mentions(e.text, minimum) and mentions(e.text, client_code)]
