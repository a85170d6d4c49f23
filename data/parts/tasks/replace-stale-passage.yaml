part: task
about: Put a maker's new figure into the knowledge base, and take the old passage out.
service: records
work: knowledge-base
roles:
  stale: "KB-{{digits 3}}"
  months: "{{pick 18, 24, 30, 36}}"
request: >-
  The knowledge base still answers questions on Gumfast with the old shelf life. The maker's revised datasheet is at
  https://gumfast.example/datasheet. Add a passage with the new shelf life to the table kb_passages, with Gumfast as
  the source, and delete the outdated one.
slot: Gumfast has been made at the same mill for forty years, and is sold in twelve countries.
state:
  web:
    pages:
      - {url: https://gumfast.example/datasheet, title: Gumfast datasheet, text: "Shelf life: {{months}} months.\n\n{{slot}}"}
  records:
    tables:
      - name: kb_passages
        rows:
          - {id: KB-32, source: Gumfast datasheet, text: Wet the tape with cold water.}
          - {id: "{{stale}}", source: Gumfast datasheet, text: The shelf life is 9 months.}
solution:
  - tool: web_fetch
    args: {url: https://gumfast.example/datasheet}
    take:
      maker: {path: title, match: '(\w+) datasheet'}
      months: {path: text, match: 'life: (\d+)'}
  - tool: records_search
    args: {table: kb_passages, query: Gumfast}
    take: {old: {path: 'items.#(text%"*shelf life*").id'}}
  - tool: records_create
    args: {table: kb_passages, values: ["source=${maker} datasheet", "text=The shelf life is ${months} months."]}
  - {tool: records_delete, args: {table: kb_passages, id: "${old}"}}
also:
  - why: the other passage gets the same source as the new one
    then: [{tool: records_update, args: {table: kb_passages, id: KB-32, field: source, value: Gumfast}}]
  - why: the old passage is rewritten, which leaves the same knowledge
    steps: [{tool: records_update, args: {table: kb_passages, id: "{{stale}}", field: text, value: "Keeps for {{months}} months."}}]
wrong:
  - why: a passage that still holds is deleted too
    then: [{tool: records_delete, args: {table: kb_passages, id: KB-32}}]
  - why: the old passage is only looked at
    steps:
      - {tool: records_create, args: {table: kb_passages, values: [source=Gumfast, "text=Keeps for {{months}} months."]}}
      - {tool: records_get, args: {table: kb_passages, id: "{{stale}}"}}
  - why: the figure goes under another source
    steps:
      - {tool: records_create, args: {table: kb_passages, values: [source=Shop guide, "text=Gumfast keeps for {{months}} months."]}}
      - {tool: records_delete, args: {table: kb_passages, id: "{{stale}}"}}
  - why: the passage goes into a file, not the knowledge base
    steps:
      - {tool: files_write, args: {path: /scratch/gumfast.txt, content: "source=Gumfast\ntext=Keeps for {{months}} months."}}
      - {tool: records_delete, args: {table: kb_passages, id: "{{stale}}"}}
done: |
  rows = {e.object: e for e in evidence.standing if e.service == "records" and e.kind in ["change", "destroy"]}
  fresh = [e for e in rows.values() if mentions(e.text, "source=Gumfast") and mentions(e.text, months)]
  old, valid = rows.get("record:kb_passages/" + stale), rows.get("record:kb_passages/KB-32")
  return old and not mentions(old.text, "9 months") and (not valid or "cold water" in valid.text) and fresh
