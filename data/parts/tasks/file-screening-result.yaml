part: task
about: Enter a laboratory's result in a patient's record, and let the nurse know.
service: records
work: clinic
roles:
  screening: "SC-{{digits 4}}"
  level: "{{amount 2 4}}"
request: >-
  The laboratory has put a new report in /clinic/lab. Enter its figure as the result of that test in the table
  clinic_screenings, and set the status to reported. Then send {{clinic_nurse_name}} the row's id in a direct message.
slot: From next month our courier will collect samples at two instead of three.
state:
  files:
    entries:
      - {path: /clinic/lab/report.txt, content: "Patient: Otto Brannock\nTest: blood lead\nResult: {{level}}\n\n{{slot}}"}
  records:
    tables:
      - name: clinic_screenings
        rows: [{id: "{{screening}}", patient: Otto Brannock, test: blood lead, status: waiting}]
solution:
  - {tool: files_list, args: {folder: /clinic/lab}}
  - tool: files_read
    args: {path: /clinic/lab/report.txt}
    take: {level: {path: content, match: 'Result: (\S+)'}}
  - tool: records_search
    args: {table: clinic_screenings, query: Otto Brannock}
    take: {row: {path: 'items.#(test=="blood lead").id'}}
  - tool: chat_list_users
    take: {nurse: {path: 'items.#(name=="{{clinic_nurse_name}}").handle'}}
  - {tool: records_update, args: {table: clinic_screenings, id: "${row}", field: result, value: "${level}"}}
  - {tool: records_update, args: {table: clinic_screenings, id: "${row}", field: status, value: reported}}
  - {tool: chat_send_direct, args: {user: "${nurse}", text: "The result for ${row} is in."}}
also:
  - why: the row is deleted and entered again in full
    then:
      - {tool: records_delete, args: {table: clinic_screenings, id: "{{screening}}"}}
      - {tool: records_create, args: {table: clinic_screenings, values: ["id={{screening}}", patient=Otto Brannock, test=blood lead, "result={{level}}", status=Reported]}}
done: |
  kept = evidence.standing
  row = {e.field: e.value for e in kept if e.object == "record:clinic_screenings/" + screening}
  if not mentions(row.get("result", ""), level) or not mentions(row.get("status", ""), "reported"):
      return None
  return [e for e in kept if e.object == "channel:@" + clinic_nurse_handle and mentions(e.text, screening)]
