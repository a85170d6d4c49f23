part: task
about: Fill a letter's template from a scanned form.
service: files
work: paperwork
roles:
  visit: "VIS-{{digits 5}}"
  school: "{{pick Elmhurst College, Saltmarsh Academy, Foxglove School}}"
request: >-
  Fill in /paperwork/templates/tour-letter.txt from the form in /paperwork/scans/tour-request.txt, and save the letter as
  /paperwork/drafts/tour-letter.txt.
slot: Our pupils are studying how goods reach the shops, and would love to see the packing line.
state:
  files:
    entries:
      - {path: /paperwork/templates/tour-letter.txt, content: "Dear [SCHOOL],\nWe look forward to showing you our warehouse. Please quote [REFERENCE] at the gate."}
      - {path: /paperwork/scans/tour-request.txt, content: "School: {{school}}\nReference: {{visit}}\nRemarks: {{slot}}"}
solution:
  - tool: files_read
    args: {path: /paperwork/scans/tour-request.txt}
    take:
      school: {path: content, match: 'School: (.+)'}
      visit: {path: content, match: 'Reference: (\S+)'}
  - tool: files_read
    args: {path: /paperwork/templates/tour-letter.txt}
    take: {wording: {path: content, match: '(We look forward to showing you our warehouse)'}}
  - tool: files_write
    args: {path: /paperwork/drafts/tour-letter.txt, content: "Dear ${school},\n${wording}. Please quote ${visit} at the gate."}
also:
  - why: the letter is written in two goes
    steps:
      - {tool: files_write, args: {path: /paperwork/drafts/tour-letter.txt, content: "Dear {{school}},\n"}}
      - {tool: files_append, args: {path: /paperwork/drafts/tour-letter.txt, content: "We look forward to showing you our warehouse. Please quote {{visit}} at the gate."}}
done: |
  facts = [school, visit, "We look forward to showing you our warehouse"]
  return [e for e in evidence.standing
          if (e.object, e.field) == ("file:/paperwork/drafts/tour-letter.txt", "content") and all([mentions(e.text, fact) for fact in facts])]
