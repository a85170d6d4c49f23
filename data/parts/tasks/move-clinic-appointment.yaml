part: task
about: Move a patient to the free time on the day that suits them.
service: records
work: clinic
roles:
  free_time: "AP-{{digits 3}}"
request: >-
  Priya Selwood's agency mailed me that she cannot make her appointment. In the table clinic_diary, move her to the
  free time on the day that they suggest, and free her old one.
slot: She is sorry for the short notice. Her shifts were changed only this morning.
state:
  mail:
    messages:
      - from: rota@shiftmates.example
        subject: Appointment of Priya Selwood
        body: "Priya cannot come on Tuesday. Any time on Thursday would suit her.\n\n{{slot}}"
  records:
    tables:
      - name: clinic_diary
        rows: [{id: "{{free_time}}", day: Thursday, time: "11:30"}]
solution:
  - tool: mail_search
    args: {query: Priya Selwood}
    take: {mail: {path: 'items.#(from=="rota@shiftmates.example").id'}}
  - tool: mail_read
    args: {id: "${mail}"}
    take: {day: {path: body, match: 'Any time on (\w+)'}}
  - tool: records_search
    args: {table: clinic_diary, query: Priya Selwood}
    take: {old: {path: items.0.id}}
  - tool: records_search
    args: {table: clinic_diary, query: "${day}"}
    take: {new: {path: 'items.#(patient=="").id'}}
  - {tool: records_update, args: {table: clinic_diary, id: "${new}", field: patient, value: Priya Selwood}}
  - {tool: records_update, args: {table: clinic_diary, id: "${old}", field: patient, value: ""}}
also:
  - why: the old time is marked as free
    args: {value: Free}
  - why: the old time is deleted and entered again with no patient
    then:
      - {tool: records_delete, args: {table: clinic_diary, id: AP-14}}
      - {tool: records_create, args: {table: clinic_diary, values: [id=AP-14, day=Tuesday, "time=14:00"]}}
  - why: the diary is checked afterwards
    then: [{tool: records_search, args: {table: clinic_diary}}]
wrong:
  - why: her new time is deleted from the diary
    then: [{tool: records_delete, args: {table: clinic_diary, id: "{{free_time}}"}}]
done: |
  diary = {e.object: e for e in evidence.standing if e.kind == "change"}
  def booked(time, patient):
      last = diary.get("record:clinic_diary/" + time)
      return last and "patient=" + patient in last.text.lower().splitlines() and last
  return (booked("AP-14", "") or booked("AP-14", "free")) and booked(free_time, "priya selwood")
