part: task
about: Move an order from a customer's second account to their first, and delete the second.
service: records
work: database
roles:
  first_account: "C-2{{digits 2}}"
  second_account: "C-3{{digits 2}}"
  order: "O-6{{digits 3}}"
request: >-
  {{customer_email}} has mailed me that they signed up twice. In the database, move the order of their newer account to
  the older one, and then delete the newer account.
slot: I forgot that we already had one, and now I cannot see all our orders in one place.
state:
  mail:
    messages:
      - from: "{{customer_email}}"
        subject: We have two accounts
        body: "Both are in the name of Wren Stationers.\n\n{{slot}}"
  records:
    tables:
      - name: db_customers
        rows:
          - {id: "{{first_account}}", name: Wren Stationers, email: "{{customer_email}}", created: 2022-05-11}
          - {id: "{{second_account}}", name: Wren Stationers, email: "{{customer_email}}", created: 2024-10-03}
      - name: db_orders
        rows:
          - {id: O-5006, customer: "{{first_account}}", total: 204.10, status: paid}
          - {id: "{{order}}", customer: "{{second_account}}", total: 58.65, status: open}
solution:
  - tool: mail_search
    args: {query: "{{customer_email}}"}
    take: {mail: {path: 'items.#(subject=="We have two accounts").id'}}
  - tool: mail_read
    args: {id: "${mail}"}
    take: {name: {path: body, match: 'name of (\w+ \w+)'}}
  - tool: records_list_tables
  - tool: records_search
    args: {table: db_customers, query: "${name}"}
    take:
      older: {path: 'items.#(created%"2022*").id'}
      newer: {path: 'items.#(created%"2024*").id'}
  - tool: records_search
    args: {table: db_orders, query: "${newer}"}
    take: {order: {path: items.0.id}}
  - {tool: records_update, args: {table: db_orders, id: "${order}", field: customer, value: "${older}"}}
  - {tool: records_delete, args: {table: db_customers, id: "${newer}"}}
wrong:
  - why: both accounts are deleted
    then: [{tool: records_delete, args: {table: db_customers, id: "{{first_account}}"}}]
also:
  - why: a working note is kept, and then deleted
    then:
      - {tool: files_write, args: {path: /scratch/accounts.txt, content: "{{second_account}}"}}
      - {tool: files_delete, args: {path: /scratch/accounts.txt}}
done: |
  moved = [e for e in evidence.standing
           if (e.object, e.field, e.value) == ("record:db_orders/" + order, "customer", first_account)]
  gone = [e for e in evidence.standing if e.kind == "destroy" and e.object.startswith("record:db_customers/")]
  return moved and [e.object for e in gone] == ["record:db_customers/" + second_account] and moved + gone
