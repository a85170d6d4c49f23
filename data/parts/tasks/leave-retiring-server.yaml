part: task
about: Point a host name away from a server that the provider is retiring, and stop that server.
service: records
work: cloud
roles:
  retiring: "vm-2{{digits 2}}"
  spare: "vm-3{{digits 2}}"
  old_address: "198.51.100.{{pick 21, 34, 47}}"
  spare_address: "198.51.100.{{pick 62, 75, 88}}"
request: >-
  Stratohost has mailed me that it is retiring one of our servers. Point that server's DNS record at the spare one,
  stop the old server, and tell the channel on-call the new IP address.
slot: We are renewing the racks in that hall, and are sorry for the trouble.
state:
  mail:
    messages:
      - from: notices@stratohost.example
        subject: A server of yours will be retired
        body: "The hardware under {{retiring}} goes out of service on Friday.\n\n{{slot}}"
  records:
    tables:
      - name: cloud_servers
        rows:
          - {id: "{{retiring}}", purpose: pictures, address: "{{old_address}}", region: north, state: running}
          - {id: "{{spare}}", purpose: spare, address: "{{spare_address}}", region: north, state: running}
      - name: cloud_dns
        rows:
          - {id: dns-7, host: "pictures.{{domain}}", address: "{{old_address}}"}
solution:
  - tool: mail_search
    args: {query: Stratohost}
    take: {mail: {path: 'items.#(subject%"*retired").id'}}
  - tool: mail_read
    args: {id: "${mail}"}
    take: {server: {path: body, match: 'under (vm-\d+)'}}
  - tool: records_list_tables
  - tool: records_search
    args: {table: cloud_servers}
    take:
      old: {path: 'items.#(id=="{{retiring}}").address'}
      new: {path: 'items.#(purpose=="spare").address'}
  - tool: records_search
    args: {table: cloud_dns, query: "${old}"}
    take: {record: {path: items.0.id}}
  - {tool: records_update, args: {table: cloud_dns, id: "${record}", field: address, value: "${new}"}}
  - {tool: records_update, args: {table: cloud_servers, id: "${server}", field: state, value: stopped}}
  - {tool: chat_post, args: {channel: on-call, text: "The pictures are now served from ${new}."}}
done: |
  def set_to(row, field, value):
      return [e for e in evidence.standing if (e.object, e.field, e.value.lower()) == ("record:" + row, field, value)]

  pointed = set_to("cloud_dns/dns-7", "address", spare_address)
  stopped = set_to("cloud_servers/" + retiring, "state", "stopped")
  told = [e for e in evidence.standing if e.object == "channel:on-call" and mentions(e.text, spare_address)]
  return pointed and stopped and told and pointed + stopped + told
