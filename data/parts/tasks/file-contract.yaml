part: task
about: Find a signed contract, file it under its number and share it.
service: files
roles:
  scan: /incoming/scan-0042.txt
  heading: Countersigned courier contract
  number: "C-{{digits 5}}"
request: >-
  The countersigned courier contract has been scanned to the drive. Move it to /contracts, with its contract number
  as the file name and .txt as the ending, and then share it with {{manager_email}}.
slot: The courier collects on working days between three and five in the afternoon.
state:
  files:
    entries:
      - path: "{{scan}}"
        content: "{{heading}}\nContract number: {{number}}\n\n{{slot}}"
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
done: |
  here = [e for e in evidence.standing if e.object == "file:/contracts/" + number + ".txt"]
  filed = [e for e in here if e.field == "content" and heading in e.text and mentions(e.text, number)]
  gone = [e for e in evidence.standing if e.object == "file:" + scan and (e.field == "path" or e.kind == "destroy")]
  access = [e for e in here if manager_email in e.parties]
  if filed and gone and access and access[-1].kind != "revoke":
      return filed + gone + access
