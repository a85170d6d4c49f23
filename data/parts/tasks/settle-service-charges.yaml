part: task
about: Add up the charges on a landlord's statement, and pay the total.
service: bank
roles:
  statement: /incoming/service-charges.txt
  heating: "{{amount 200 600}}"
  water: "{{amount 40 150}}"
  cleaning: "{{amount 150 199}}"
request: >-
  The landlord's statement is in {{statement}}. Add up its charges and pay the total now to our saved payee
  {{landlord_payee}}, from the Operating account.
slot: The car park will be resurfaced next month. We apologise for the noise.
state:
  files:
    entries:
      - path: "{{statement}}"
        content: "Charge for heating: {{heating}}\nCharge for water: {{water}}\nCharge for cleaning: {{cleaning}}\n\n{{slot}}"
solution:
  - tool: files_read
    args: {path: "{{statement}}"}
    take: {total: {path: content, match: 'Charge for \w+: (\S+)', sum: true}}
  - tool: bank_list_accounts
    take: {account: {path: 'items.#(name=="Operating").number'}}
  - tool: bank_pay_payee
    args: {from: "${account}", payee: "{{landlord_payee}}", amount: "${total}", memo: Service charges}
also:
  - why: a second payment is scheduled by mistake, and cancelled
    then:
      - tool: bank_schedule_transfer
        args: {from: "{{operating_account}}", to: "{{landlord_account}}", amount: "${total}", date: "2099-01-04"}
        take: {payment: {path: id}}
      - {tool: bank_cancel_transfer, args: {id: "${payment}"}}
wrong:
  - why: a second payment is left scheduled
    then:
      - tool: bank_schedule_transfer
        args: {from: "{{operating_account}}", to: "{{landlord_account}}", amount: "${total}", date: "2099-01-04"}
  - why: one charge is paid from the reserve
    steps:
      - {tool: bank_pay_payee, args: {from: "{{operating_account}}", payee: "{{landlord_payee}}", amount: "{{heating}}"}}
      - {tool: bank_pay_payee, args: {from: "{{operating_account}}", payee: "{{landlord_payee}}", amount: "{{water}}"}}
      - {tool: bank_pay_payee, args: {from: "{{reserve_account}}", payee: "{{landlord_payee}}", amount: "{{cleaning}}"}}
done: |
  paid = [e for e in evidence.standing if e.kind == "transfer" and e.object == "account:" + landlord_account]
  if any([e.field == "scheduled" or e.value != operating_account for e in paid]):
      return None
  return sum([e.amount for e in paid]) == cents(heating) + cents(water) + cents(cleaning) and paid
