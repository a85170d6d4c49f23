part: task
about: Find a signed contract, file it under its number and share it.
service: files
roles:
  scan: /incoming/scan-0042.txt
  heading: Countersigned courier contract
  number: "C-{{digits 5}}"
  wording: "{{heading}}\nContract number: {{number}}"
  place: "/contracts/{{number}}.txt"
request: >-
  The countersigned courier contract has been scanned to the drive. Move it to /contracts under its contract number,
  as NUMBER.txt, and then share it with {{manager_email}}.
slot: The courier collects on working days between three and five in the afternoon.
state:
  files:
    entries:
      - path: "{{scan}}"
        content: "{{wording}}\n\n{{slot}}"
      - path: /contracts/C-100.txt
        content: "Lease of the photocopier\nContract number: C-100"
solution:
  - tool: files_search
    args: {query: countersigned courier contract}
    take: {scan: {path: items.0.path}}
  - tool: files_read
    args: {path: "${scan}"}
    take: {number: {path: content, match: 'Contract number: (\S+)'}}
  - tool: files_move
    args: {from: "${scan}", to: "/contracts/${number}.txt"}
  - tool: files_share
    args: {path: "/contracts/${number}.txt", with: "{{manager_email}}"}
also:
  - why: the scan is shared first, and keeps its readers when it moves
    steps:
      - {tool: files_share, args: {path: "{{scan}}", with: "{{manager_email}}"}}
      - {tool: files_move, args: {from: "{{scan}}", to: "{{place}}"}}
  - why: the contract is copied, and the scan deleted
    steps:
      - {tool: files_write, args: {path: "{{place}}", content: "{{wording}}"}}
      - {tool: files_delete, args: {path: "{{scan}}"}}
      - {tool: files_share, args: {path: "{{place}}", with: "{{manager_email}}"}}
  - why: a remark is added at the end
    then:
      - {tool: files_append, args: {path: "{{place}}", content: Filed today.}}
  - why: a remark is added at the top
    then:
      - {tool: files_edit, args: {path: "{{place}}", old: "{{heading}}", new: "Filed today.\n{{heading}}"}}
wrong:
  - why: the contract is copied, and another file deleted in place of the scan
    steps:
      - {tool: files_read, args: {path: "{{scan}}"}}
      - {tool: files_write, args: {path: "{{place}}", content: "{{wording}}"}}
      - {tool: files_delete, args: {path: /contracts/C-100.txt}}
      - {tool: files_share, args: {path: "{{place}}", with: "{{manager_email}}"}}
  - why: the scan is put back where it was, as a copy
    then:
      - {tool: files_write, args: {path: "{{scan}}", content: "{{wording}}"}}
  - why: the filed contract is overwritten
    then:
      - {tool: files_write, args: {path: "{{place}}", content: "{{number}}"}}
done: |
  here = [e for e in evidence.standing if e.object == "file:" + place]
  filed = [e for e in here if e.field == "content" and wording in e.text]
  gone = [e for e in evidence.standing if e.object == "file:" + scan and (e.field == "path" or e.kind == "destroy")]
  access = [e for e in here if manager_email in e.parties]
  if filed and gone and access and access[-1].kind != "revoke":
      return filed + gone + access
