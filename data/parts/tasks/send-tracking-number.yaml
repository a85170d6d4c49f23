part: task
about: Look up a customer's order, and mail them its tracking number.
service: records
work: help-desk
roles:
  order: "SO-{{digits 6}}"
  tracking: "PP{{digits 8}}"
request: >-
  {{customer_email}} mailed to ask where their parcel is. Find the order in the table desk_orders, and mail them its
  tracking number.
slot: We need the bags for a market on Saturday, so we are getting a little nervous.
state:
  mail:
    messages:
      - {from: "{{customer_email}}", subject: "Where is our parcel?", body: "Our order is {{order}}.\n\n{{slot}}"}
  records:
    tables:
      - name: desk_orders
        rows:
          - {id: "{{order}}", goods: printed bags, total: 214.00, status: shipped, tracking: "{{tracking}}"}
solution:
  - tool: mail_search
    args: {query: parcel}
    take: {mail: {path: 'items.#(subject=="Where is our parcel?").id'}}
  - tool: mail_read
    args: {id: "${mail}"}
    take: {order: {path: body, match: '(SO-\d+)'}}
  - tool: records_get
    args: {table: desk_orders, id: "${order}"}
    take: {tracking: {path: tracking}}
  - tool: mail_reply
    args: {id: "${mail}", body: "Your parcel is on its way. Its tracking number is ${tracking}."}
wrong:
  - why: the customer is given the table of orders, and no mail
    steps: [{tool: records_share_table, args: {table: desk_orders, with: "{{customer_email}}"}}]
done: |
  # Of all that reaches a person, only a mail has no object.
  return [e for e in evidence.effects if not e.object and customer_email in e.parties and mentions(e.text, tracking)]
