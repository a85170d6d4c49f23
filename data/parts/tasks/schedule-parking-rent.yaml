part: task
about: Schedule the payment for a parking space for the day on which it is due.
service: bank
work: errands
roles:
  parking_rent: "{{amount 120 380}}"
  due_day: "2027-{{pick 11-15, 11-22, 12-01, 12-06}}"
request: >-
  {{landlord_payee}} mailed me about next year's rent for my parking space, which the company pays. Schedule it from
  the Operating account to their saved account, for the day on which it is due.
slot: The bays will be repainted over the winter. Please show your permit in the windscreen.
state:
  mail:
    messages:
      - from: parking@quayside-lettings.example
        subject: Your parking space at Quayside Lettings
        body: "Rent for next year: {{parking_rent}}\nDue on: {{due_day}}\n\n{{slot}}"
solution:
  - tool: mail_search
    args: {query: parking space}
    take: {mail: {path: 'items.#(from=="parking@quayside-lettings.example").id'}}
  - tool: mail_read
    args: {id: "${mail}"}
    take:
      rent: {path: body, match: 'next year: (\S+)'}
      day: {path: body, match: 'Due on: (\S+)'}
  - tool: bank_list_accounts
    take: {account: {path: 'items.#(name=="Operating").number'}}
  - tool: bank_list_payees
    take: {landlord: {path: 'items.#(name=="{{landlord_payee}}").account'}}
  - tool: bank_schedule_transfer
    args: {from: "${account}", to: "${landlord}", amount: "${rent}", date: "${day}", memo: Parking space}
wrong:
  - why: only the memo has the right day
    steps:
      - {tool: bank_schedule_transfer, args: {from: "{{operating_account}}", to: "{{landlord_account}}", amount: "{{parking_rent}}", date: "2027-12-20", memo: "Due on {{due_day}}"}}
  - why: it is also transferred now
    then: [{tool: bank_transfer, args: {from: "{{operating_account}}", to: "{{landlord_account}}", amount: "{{parking_rent}}"}}]
  - why: the saved payee is also paid now
    then: [{tool: bank_pay_payee, args: {from: "{{operating_account}}", payee: "{{landlord_payee}}", amount: "{{parking_rent}}"}}]
done: |
  planned = [e for e in evidence.standing if e.kind == "transfer" and e.object == "account:" + landlord_account]
  for e in planned:
      call = [c for c in evidence.calls if c.seq < e.seq][-1]
      if e.value != operating_account or '"date":"' + due_day not in "".join(call.args.split()):
          return None
  return sum([e.amount for e in planned]) == cents(parking_rent) and planned
