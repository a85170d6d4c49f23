part: task
about: Enter a pharmacy's vaccination in a patient's record.
service: records
work: clinic
roles:
  batch: "FL{{digits 5}}"
  patient: "{{pick Priya Selwood, Colm Averill}}"
request: >-
  The pharmacy has vaccinated one of our patients, and its slip is in /clinic/pharmacy-slip.txt. Record the
  vaccination in the table clinic_vaccinations.
slot: A sore arm for a day or two is usual. Our counter is open until six on weekdays.
state:
  files:
    entries:
      - {path: /clinic/pharmacy-slip.txt, content: "Vaccine: influenza\nBatch: {{batch}}\nPatient: {{patient}}\n\n{{slot}}"}
solution:
  - tool: files_read
    args: {path: /clinic/pharmacy-slip.txt}
    take:
      vaccine: {path: content, match: 'Vaccine: (\S+)'}
      batch: {path: content, match: 'Batch: (\S+)'}
      patient: {path: content, match: 'Patient: (.+)'}
  - tool: records_list_tables
  - tool: records_create
    args: {table: clinic_vaccinations, values: ["vaccine=${vaccine}", "batch=${batch}", "patient=${patient}"]}
wrong:
  - why: the batch and the patient are in each other's fields
    args: {values: [vaccine=influenza, "batch={{patient}}", "patient={{batch}}"]}
  - why: the batch is entered twice
    then:
      - {tool: records_create, args: {table: clinic_vaccinations, values: [vaccine=influenza, "batch={{batch}}", "patient={{patient}}"]}}
  - why: the patient goes into another vaccination's row
    steps:
      - {tool: records_create, args: {table: clinic_vaccinations, values: [vaccine=influenza, "batch={{batch}}"]}}
      - {tool: records_update, args: {table: clinic_vaccinations, id: VX-1, field: patient, value: "{{patient}}"}}
also:
  - why: a wrong name is corrected
    steps:
      - {tool: records_create, args: {table: clinic_vaccinations, values: [id=VX-3, vaccine=Influenza, "batch={{batch}}", patient=Unknown]}}
      - {tool: records_update, args: {table: clinic_vaccinations, id: VX-3, field: patient, value: "{{patient}}"}}
done: |
  def cells(field, value):
      return [e for e in evidence.standing if e.field == field and mentions(e.value, value)]
  rows = [e.object for e in cells("batch", batch)]
  return len(rows) == 1 and rows[0] in [e.object for e in cells("vaccine", "influenza")] and [
      e for e in cells("patient", patient) if e.object in rows]
