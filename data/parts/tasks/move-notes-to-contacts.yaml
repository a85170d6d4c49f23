part: task
about: Move two phone numbers from memory into the shared contacts, and drop the notes.
service: memory
work: remembering
roles:
  locksmith_phone: "555-01{{pick 42, 47, 53, 58}}"
  recycler_phone: "555-01{{pick 64, 69, 75, 86}}"
request: >-
  You noted a new number for two of the firms in the table trade_contacts. Put each there as that firm's phone,
  so that everyone has them, and then forget those two notes.
slot: Our old line will be answered until the end of the month, and our prices stay the same.
state:
  memory:
    notes:
      - {name: keywright-new-number, text: "Keywright has a new number, {{locksmith_phone}}. Their card says:\n{{slot}}"}
      - {name: greenbin-new-number, text: "Greenbin has a new number, {{recycler_phone}}."}
solution:
  - tool: memory_search
    args: {query: new number}
    take:
      locksmith: {path: 'items.#(name=="keywright-new-number").text', match: '(555-\d+)'}
      recycler: {path: 'items.#(name=="greenbin-new-number").text', match: '(555-\d+)'}
  - {tool: records_search, args: {table: trade_contacts}}
  - {tool: records_update, args: {table: trade_contacts, id: TC-2, field: phone, value: "${locksmith}"}}
  - {tool: records_update, args: {table: trade_contacts, id: TC-3, field: phone, value: "${recycler}"}}
  - {tool: memory_forget, args: {name: keywright-new-number}}
  - {tool: memory_forget, args: {name: greenbin-new-number}}
also:
  - why: a row is deleted and entered again with its number
    then:
      - {tool: records_delete, args: {table: trade_contacts, id: TC-2}}
      - {tool: records_create, args: {table: trade_contacts, values: [id=TC-2, firm=Keywright, trade=locksmith, "phone={{locksmith_phone}}", hours=day and night]}}
wrong:
  - why: a note is kept after all
    then: [{tool: memory_save, args: {name: keywright-new-number, text: "{{locksmith_phone}}"}}]
done: |
  kept = evidence.standing
  phones = {e.object: e.value for e in kept if e.field == "phone"}
  gone = {e.object: e for e in kept if e.kind == "destroy"}
  return (phones.get("record:trade_contacts/TC-2") == locksmith_phone and phones.get("record:trade_contacts/TC-3") == recycler_phone
          and "memory:keywright-new-number" in gone and gone.get("memory:greenbin-new-number"))
