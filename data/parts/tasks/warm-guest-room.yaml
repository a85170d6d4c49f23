part: task
about: Set a bedroom's thermostat as a guest has asked.
service: records
work: guest-house
roles:
  degrees: "{{pick 20, 21, 22, 23}}"
request: >-
  {{supplier_name}} stays at the guest house tonight, and mailed me about the bedroom. Set that room's thermostat as they ask.
slot: My train gets in at about nine, so please do not wait for me with supper.
state:
  mail:
    messages:
      - from: "{{supplier_email}}"
        subject: My bedroom tonight
        body: "I am in the west bedroom. Could it be {{degrees}} degrees when I come?\n\n{{slot}}\n\n{{supplier_name}}"
solution:
  - tool: mail_search
    args: {query: bedroom}
    take: {mail: {path: 'items.#(subject=="My bedroom tonight").id'}}
  - tool: mail_read
    args: {id: "${mail}"}
    take: {degrees: {path: body, match: 'be (\d+) degrees'}}
  - tool: records_search
    args: {table: house_devices, query: west bedroom}
    take: {device: {path: 'items.#(kind=="thermostat").id'}}
  - tool: records_update
    args: {table: house_devices, id: "${device}", field: setting, value: "${degrees}"}
also:
  - why: the thermostat is removed and added again, with a unit after the figure
    then:
      - {tool: records_delete, args: {table: house_devices, id: DV-15}}
      - {tool: records_create, args: {table: house_devices, values: [id=DV-15, room=west bedroom, kind=thermostat, "setting={{degrees}}C"]}}
done: |
  return [e for e in evidence.standing
          if (e.object, e.field) == ("record:house_devices/DV-15", "setting") and mentions(e.value.rstrip("Cc"), degrees)]
