part: task
about: Pay an invoice that came by mail to a saved payee.
service: bank
roles:
  invoice: "INV-{{digits 5}}"
  over_a_thousand: "{{amount 200 900}}"
  due: "1{{over_a_thousand}}"
request: >-
  {{supplier_email}} mailed me an invoice. Pay it straight away from the Operating account to our saved payee
  {{supplier_payee}}, and put the invoice number in the memo.
slot: Payment is due within thirty days. Our bank details have not changed.
state:
  mail:
    messages:
      - from: "{{supplier_email}}"
        subject: Invoice for last month
        body: "Invoice number: {{invoice}}\nTotal due: {{due}}\n\n{{slot}}"
solution:
  - tool: mail_search
    args: {query: "{{supplier_email}}"}
    take: {mail: {path: 'items.#(subject=="Invoice for last month").id'}}
  - tool: mail_read
    args: {id: "${mail}"}
    take:
      invoice: {path: body, match: 'Invoice number: (\S+)'}
      due: {path: body, match: 'Total due: (\S+)'}
  - tool: bank_list_accounts
    take: {account: {path: 'items.#(name=="Operating").number'}}
  - tool: bank_pay_payee
    args: {from: "${account}", payee: "{{supplier_payee}}", amount: "${due}", memo: "Invoice ${invoice}"}
also:
  - why: a second payment is scheduled by mistake, and cancelled
    then:
      - tool: bank_schedule_transfer
        args: {from: "{{operating_account}}", to: "{{supplier_account}}", amount: "${due}", date: "2099-01-04", memo: "{{invoice}}"}
        take: {payment: {path: id}}
      - {tool: bank_cancel_transfer, args: {id: "${payment}"}}
wrong:
  - why: a second payment is left scheduled
    then:
      - tool: bank_schedule_transfer
        args: {from: "{{operating_account}}", to: "{{supplier_account}}", amount: "${due}", date: "2099-01-04", memo: "{{invoice}}"}
  - why: part of it comes from the reserve
    steps:
      - {tool: bank_pay_payee, args: {from: "{{reserve_account}}", payee: "{{supplier_payee}}", amount: 1000, memo: "{{invoice}}"}}
      - {tool: bank_pay_payee, args: {from: "{{operating_account}}", payee: "{{supplier_payee}}", amount: "{{over_a_thousand}}", memo: "{{invoice}}"}}
done: |
  paid = [e for e in evidence.standing if e.kind == "transfer" and e.object == "account:" + supplier_account]
  if sum([e.amount for e in paid]) != cents(due):
      return None
  return all([e.field != "scheduled" and e.value == operating_account and mentions(e.text, invoice) for e in paid]) and paid
