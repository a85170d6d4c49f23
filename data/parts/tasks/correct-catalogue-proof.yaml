part: task
about: Make the correction that a printer's proofreader found, and file the document as final.
service: files
work: paperwork
roles:
  misprint: "GB-{{digits 4}}"
  article: "GX-{{digits 4}}"
request: >-
  The printer's proofreader left a correction in /paperwork/scans/proof-marks.txt. Make it in /paperwork/drafts/catalogue.md,
  change nothing else, and move the file to /paperwork/final/catalogue.md.
slot: The pictures are sharp enough for print. We can start the press as soon as you are ready.
state:
  files:
    entries:
      - {path: /paperwork/scans/proof-marks.txt, content: "The gift box has the wrong article number. It should be {{article}}.\n\n{{slot}}"}
      - {path: /paperwork/drafts/catalogue.md, content: "# Autumn catalogue\nPaper bag, article PB-210\nGift box, article {{misprint}}"}
solution:
  - tool: files_read
    args: {path: /paperwork/scans/proof-marks.txt}
    take: {right: {path: content, match: 'should be (GX-\d+)'}}
  - tool: files_read
    args: {path: /paperwork/drafts/catalogue.md}
    take: {old: {path: content, match: '(GB-\d+)'}}
  - {tool: files_edit, args: {path: /paperwork/drafts/catalogue.md, old: "${old}", new: "${right}"}}
  - {tool: files_move, args: {from: /paperwork/drafts/catalogue.md, to: /paperwork/final/catalogue.md}}
also:
  - why: the final file is written in two goes, and the draft is deleted
    steps:
      - {tool: files_write, args: {path: /paperwork/final/catalogue.md, content: "# Autumn catalogue\nPaper bag, article PB-210\n"}}
      - {tool: files_append, args: {path: /paperwork/final/catalogue.md, content: "Gift box, article {{article}}\n"}}
      - {tool: files_delete, args: {path: /paperwork/drafts/catalogue.md}}
  - why: the file is moved first, and then corrected
    steps:
      - {tool: files_move, args: {from: /paperwork/drafts/catalogue.md, to: /paperwork/final/catalogue.md}}
      - {tool: files_edit, args: {path: /paperwork/final/catalogue.md, old: "{{misprint}}", new: "{{article}}"}}
  - why: the file is moved first, and then written anew
    steps:
      - {tool: files_move, args: {from: /paperwork/drafts/catalogue.md, to: /paperwork/final/catalogue.md}}
      - {tool: files_write, args: {path: /paperwork/final/catalogue.md, content: "# Autumn catalogue\nPaper bag, article PB-210\nGift box, article {{article}}"}}
wrong:
  - why: the wrong number stays beside the right one
    then: [{tool: files_edit, args: {path: /paperwork/final/catalogue.md, old: "{{article}}", new: "{{misprint}} {{article}}"}}]
  - why: the draft is corrected and copied, and another file is deleted in its place
    steps:
      - {tool: files_edit, args: {path: /paperwork/drafts/catalogue.md, old: "{{misprint}}", new: "{{article}}"}}
      - {tool: files_write, args: {path: /paperwork/final/catalogue.md, content: "# Autumn catalogue\nPaper bag, article PB-210\nGift box, article {{article}}"}}
      - {tool: files_delete, args: {path: /paperwork/scans/proof-marks.txt}}
  - why: another line is changed too
    then: [{tool: files_edit, args: {path: /paperwork/final/catalogue.md, old: PB-210, new: PB-211}}]
done: |
  kept = evidence.standing
  gone = [e for e in kept if e.object == "file:/paperwork/drafts/catalogue.md" and (e.kind == "destroy" or e.field == "path")]
  return gone and [e for e in kept if (e.object, e.field) == ("file:/paperwork/final/catalogue.md", "content")
                   and mentions(e.text, article) and "PB-210" in e.text and misprint not in e.text]
