part: task
about: Take a customer's employee off a course, and give the seat to the first who waits for it.
service: records
work: help-desk
roles:
  leaver: "EN-{{digits 3}}"
  waiting: "WL-{{digits 3}}"
request: >-
  Our customer {{customer_email}} mailed me to withdraw an employee from one of the courses that we sell. Delete that
  enrolment, enrol whoever is first on the waiting list for the same course, and take them off that list.
slot: He enjoyed the first week, and hopes to try again next term.
state:
  mail:
    messages:
      - {from: "{{customer_email}}", subject: Please withdraw a learner, body: "Arlo Penhale has to leave LIFT1.\n\n{{slot}}"}
  records:
    tables:
      - name: course_enrolments
        about: Who has a seat on which course
        fields: [learner, course]
        rows:
          - {id: EN-1, learner: Mina Corrow, course: PACK1}
          - {id: "{{leaver}}", learner: Arlo Penhale, course: LIFT1}
      - name: course_waiting_list
        about: Who waits for a seat. Place 1 is first
        rows:
          - {id: WL-7, learner: Gil Ostrow, course: LIFT1, place: 2}
          - {id: "{{waiting}}", learner: Noor Elsworth, course: LIFT1, place: 1}
solution:
  - tool: mail_search
    args: {query: withdraw}
    take: {mail: {path: 'items.#(subject=="Please withdraw a learner").id'}}
  - tool: mail_read
    args: {id: "${mail}"}
    take: {course: {path: body, match: 'to leave (\w+)'}}
  - tool: records_list_tables
  - tool: records_search
    args: {table: course_enrolments, query: Arlo Penhale}
    take: {seat: {path: items.0.id}}
  - tool: records_search
    args: {table: course_waiting_list, query: "${course}"}
    take:
      first: {path: 'items.#(place=="1").id'}
      learner: {path: 'items.#(place=="1").learner'}
  - {tool: records_delete, args: {table: course_enrolments, id: "${seat}"}}
  - {tool: records_create, args: {table: course_enrolments, values: ["learner=${learner}", "course=${course}"]}}
  - {tool: records_delete, args: {table: course_waiting_list, id: "${first}"}}
also:
  - why: the seat's row is given to the new learner, and read back
    steps:
      - {tool: records_update, args: {table: course_enrolments, id: "{{leaver}}", field: learner, value: Noor Elsworth}}
      - {tool: records_delete, args: {table: course_waiting_list, id: "{{waiting}}"}}
      - {tool: records_search, args: {table: course_enrolments}}
wrong:
  - why: the leaver is enrolled again
    then: [{tool: records_create, args: {table: course_enrolments, values: ["id={{leaver}}", learner=Arlo Penhale, course=LIFT1]}}]
done: |
  last = {e.object: e for e in evidence.standing if e.kind in ["change", "destroy"]}
  seat, place = last.get("record:course_enrolments/" + leaver), last.get("record:course_waiting_list/" + waiting)
  if not seat or mentions(seat.text, "Arlo Penhale") or not place or place.text:
      return None
  return [e for e in last.values() if e.object.startswith("record:course_enrolments/")
          and mentions(e.text, "learner=Noor Elsworth") and mentions(e.text, "course=LIFT1")]
