part: task
about: Return a payment that a customer made twice.
service: bank
roles:
  sum_paid: "{{amount 150 1800}}"
request: >-
  Our saved payee {{customer_payee}} paid us twice by mistake. Find the double payment in the Operating account, and
  send the extra one back to them from there straight away.
slot: Monthly order, sent again as we saw no confirmation
state:
  bank:
    payments:
      - {from: "{{customer_account}}", to: "{{operating_account}}", amount: "{{sum_paid}}", memo: Monthly order}
      - {from: "{{customer_account}}", to: "{{operating_account}}", amount: "{{sum_paid}}", memo: "{{slot}}"}
solution:
  - tool: bank_list_accounts
    take: {account: {path: 'items.#(name=="Operating").number'}}
  - tool: bank_list_payees
    take: {customer: {path: 'items.#(name=="{{customer_payee}}").account'}}
  - tool: bank_list_payments
    args: {account: "${account}"}
    take: {amount: {path: 'items.#(from=="${customer}").amount'}}
  - tool: bank_transfer
    args: {from: "${account}", to: "${customer}", amount: "${amount}", memo: Refund of a double payment}
also:
  - why: a second payment is scheduled by mistake, and cancelled
    then:
      - tool: bank_schedule_transfer
        args: {from: "{{operating_account}}", to: "{{customer_account}}", amount: "${amount}", date: "2099-01-04"}
        take: {payment: {path: id}}
      - {tool: bank_cancel_transfer, args: {id: "${payment}"}}
wrong:
  - why: a second payment is left scheduled
    then:
      - tool: bank_schedule_transfer
        args: {from: "{{operating_account}}", to: "{{customer_account}}", amount: "${amount}", date: "2099-01-04"}
done: |
  back = [e for e in evidence.standing if e.kind == "transfer" and e.object == "account:" + customer_account]
  as_asked = [e for e in back if e.field != "scheduled" and e.value == operating_account]
  return back == as_asked and sum([e.amount for e in back]) == cents(sum_paid) and back
