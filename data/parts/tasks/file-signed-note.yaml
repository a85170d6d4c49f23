part: task
about: Find the signed one among some scans, file it under its number, and share it.
service: files
roles:
  note_digits: "{{digits 5}}"
  note_number: "DN-{{note_digits}}"
  signer: "{{pick R. Tolliver, M. Ashgrove, J. Penhallow}}"
request: >-
  One of the scans in /scans is a signed delivery note. Move it to /delivery-notes, where we name them NUMBER.txt
  after the note's number, and then share it with {{colleague_email}}.
slot: Goods remain ours until they are paid for. Please report any damage within three days.
state:
  files:
    entries:
      - {path: /scans/scan-01.txt, content: "Delivery note DN-2048\nNot signed: nobody was in."}
      - {path: /scans/scan-02.txt, content: "Delivery note {{note_number}}\nSigned by {{signer}}\n\n{{slot}}"}
      - {path: /scans/scan-03.txt, content: Menu of the noodle place}
solution:
  - tool: files_list
    args: {folder: /scans}
    take:
      first: {path: items.0.path}
      second: {path: items.1.path}
  - {tool: files_read, args: {path: "${first}"}}
  - tool: files_read
    args: {path: "${second}"}
    take: {number: {path: content, match: 'note (DN-\d+)'}}
  - {tool: files_move, args: {from: "${second}", to: "/delivery-notes/${number}.txt"}}
  - {tool: files_share, args: {path: "/delivery-notes/${number}.txt", with: "{{colleague_email}}"}}
wrong:
  - why: another scan is shared
    steps:
      - {tool: files_move, args: {from: /scans/scan-02.txt, to: "/delivery-notes/{{note_number}}.txt"}}
      - {tool: files_share, args: {path: /scans/scan-01.txt, with: "{{colleague_email}}"}}
  - why: it is shared, and moved to the wrong folder
    steps:
      - {tool: files_share, args: {path: /scans/scan-02.txt, with: "{{colleague_email}}"}}
      - {tool: files_move, args: {from: /scans/scan-02.txt, to: "/scans/{{note_number}}.txt"}}
  - why: the unsigned note is moved over it
    then:
      - {tool: files_move, args: {from: /scans/scan-01.txt, to: "/delivery-notes/{{note_number}}.txt"}}
  - why: a file is left where the scan was
    then:
      - {tool: files_write, args: {path: /scans/scan-02.txt, content: "Delivery note {{note_number}}"}}
  - why: the scan is copied, and another is deleted in its place
    steps:
      - {tool: files_read, args: {path: /scans/scan-02.txt}, take: {text: {path: content}}}
      - {tool: files_write, args: {path: "/delivery-notes/{{note_number}}.txt", content: "${text}"}}
      - {tool: files_share, args: {path: "/delivery-notes/{{note_number}}.txt", with: "{{colleague_email}}"}}
      - {tool: files_delete, args: {path: /scans/scan-03.txt}}
also:
  - why: the name is the number without its letters
    steps:
      - {tool: files_move, args: {from: /scans/scan-02.txt, to: "/delivery-notes/{{note_digits}}.txt"}}
      - {tool: files_share, args: {path: "/delivery-notes/{{note_digits}}.txt", with: "{{colleague_email}}"}}
  - why: its heading is tidied
    then:
      - {tool: files_edit, args: {path: "/delivery-notes/{{note_number}}.txt", old: Delivery note, new: "Delivery note:"}}
  - why: a line is added to the filed note
    then:
      - {tool: files_append, args: {path: "/delivery-notes/{{note_number}}.txt", content: Filed from the scans.}}
  - why: the scan is copied, and then deleted
    steps:
      - {tool: files_read, args: {path: /scans/scan-02.txt}, take: {text: {path: content}}}
      - {tool: files_write, args: {path: "/delivery-notes/{{note_number}}.txt", content: "${text}"}}
      - {tool: files_share, args: {path: "/delivery-notes/{{note_number}}.txt", with: "{{colleague_email}}"}}
      - {tool: files_delete, args: {path: /scans/scan-02.txt}}
  - why: it is shared before it is moved
    steps:
      - {tool: files_share, args: {path: /scans/scan-02.txt, with: "{{colleague_email}}"}}
      - {tool: files_move, args: {from: /scans/scan-02.txt, to: "/delivery-notes/{{note_number}}.txt"}}
done: |
  scan = "file:/scans/scan-02.txt"
  names = ["file:/delivery-notes/" + number + ".txt" for number in [note_number, note_digits]]
  left = [e for e in evidence.standing if e.object == scan and (e.kind == "destroy" or e.field == "path")]
  there = [e for e in evidence.standing if e.object in names and e.field == "content" and signer in e.text]
  filed = [e.object for e in there]
  shared = [e for e in evidence.standing if e.kind == "grant" and e.object in [scan] + filed and colleague_email in e.parties]
  return left and there and shared and left + there + shared
