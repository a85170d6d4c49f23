part: task
about: Enter a delivery of vaccine in the clinic's fridge list.
service: records
work: clinic
roles:
  batch: "FL{{digits 5}}"
  doses: "{{pick 30, 40, 60, 80}}"
request: >-
  The pharmacy's slip for today's vaccine is in /clinic/pharmacy-slip.txt. Add the batch to clinic_vaccines, with the
  vaccine, the batch number and the doses.
slot: The box travelled with a cold pack. Please put it in the fridge as soon as it arrives.
state:
  files:
    entries:
      - {path: /clinic/pharmacy-slip.txt, content: "Vaccine: influenza\nBatch: {{batch}}\nDoses: {{doses}}\n\n{{slot}}"}
solution:
  - tool: files_read
    args: {path: /clinic/pharmacy-slip.txt}
    take:
      vaccine: {path: content, match: 'Vaccine: (\S+)'}
      batch: {path: content, match: 'Batch: (\S+)'}
      doses: {path: content, match: 'Doses: (\S+)'}
  - tool: records_list_tables
  - tool: records_create
    args: {table: clinic_vaccines, values: ["vaccine=${vaccine}", "batch=${batch}", "doses=${doses}"]}
wrong:
  - why: the batch and the doses are in each other's fields
    args: {values: [vaccine=influenza, "batch={{doses}}", "doses={{batch}}"]}
  - why: the batch is entered twice
    then:
      - {tool: records_create, args: {table: clinic_vaccines, values: [vaccine=influenza, "batch={{batch}}", "doses={{doses}}"]}}
  - why: the doses go into another batch's row
    steps:
      - {tool: records_create, args: {table: clinic_vaccines, values: [vaccine=influenza, "batch={{batch}}"]}}
      - {tool: records_update, args: {table: clinic_vaccines, id: VX-1, field: doses, value: "{{doses}}"}}
also:
  - why: a wrong count is corrected
    steps:
      - {tool: records_create, args: {table: clinic_vaccines, values: [id=VX-3, vaccine=Influenza, "batch={{batch}}", doses=1]}}
      - {tool: records_update, args: {table: clinic_vaccines, id: VX-3, field: doses, value: "{{doses}}"}}
done: |
  def cells(field, value):
      return [e for e in evidence.standing if e.field == field and mentions(e.value, value)]
  rows = [e.object for e in cells("batch", batch)]
  return len(rows) == 1 and rows[0] in [e.object for e in cells("vaccine", "influenza")] and [
      e for e in cells("doses", doses) if e.object in rows]
