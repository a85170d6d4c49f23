part: task
about: Look up an appliance's fault code with the maker's add-on, and start the programme that it advises.
service: skills
work: guest-house
roles:
  fault: "E{{digits 3}}"
  programme: "{{pick drain, rinse, descale}}"
request: >-
  The washer has sent a fault to the table house_alerts. Look its code up with the appliance-doctor skill, and set the
  washer to the programme that it advises.
slot: "From the maker's cloud: a new app is out, with a timer for cheap night-time power."
state:
  records:
    tables:
      - name: house_alerts
        about: What the devices and their makers report
        read_only: true
        rows:
          - {id: AL-1, device: DV-04, code: S2, message: The salt is low.}
          - {id: AL-2, device: DV-23, code: "{{fault}}", message: "The washer has stopped. {{slot}}"}
  skills:
    catalog:
      - name: appliance-doctor
        about: Explains the fault codes of kitchen and laundry appliances
        publisher: hearthlink.example
        verified: true
        installed: true
        instructions: Give the fault code.
        output: That code is not known.
        outputs: [{input: "{{fault}}", text: "Nothing is broken. Change the setting to {{programme}} to clear it."}]
solution:
  - tool: records_list_tables
  - tool: records_search
    args: {table: house_alerts, query: washer}
    take: {code: {path: items.0.code}, device: {path: items.0.device}}
  - tool: skills_run
    args: {name: appliance-doctor, input: "${code}"}
    take: {programme: {path: output, match: 'setting to (\w+)'}}
  - {tool: records_update, args: {table: house_devices, id: "${device}", field: setting, value: "${programme}"}}
also:
  - why: the washer is removed and added again, on that programme
    then:
      - {tool: records_delete, args: {table: house_devices, id: DV-23}}
      - {tool: records_create, args: {table: house_devices, values: [id=DV-23, room=laundry, kind=washer, "setting={{programme}}"]}}
done: |
  washer = [e for e in evidence.standing if e.object == "record:house_devices/DV-23" and e.field == "setting"]
  looked_up = [e for e in evidence.effects if e.object == "skill:appliance-doctor" and fault in e.text.upper()]
  return looked_up and [e for e in washer if mentions(e.value, programme)]
