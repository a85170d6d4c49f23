part: task
about: Carry a supplier's new price into the cost sheet.
service: files
roles:
  notice: /incoming/price-notice.txt
  sheet: /purchasing/costs.txt
  old_price: "{{amount 20 29}}"
  new_price: "{{amount 31 39}}"
  other_line: "tape: 4.15"
request: >-
  Our supplier's notice in {{notice}} gives a new price for cartons. Put it in {{sheet}} in place of the old one,
  and change nothing else there.
slot: We have held our prices for three years, and thank you for your understanding.
state:
  files:
    entries:
      - {path: "{{notice}}", content: "New price for cartons, by the hundred: {{new_price}}\n\n{{slot}}"}
      - {path: "{{sheet}}", content: "cartons: {{old_price}}\n{{other_line}}"}
solution:
  - tool: files_read
    args: {path: "{{notice}}"}
    take: {new: {path: content, match: 'by the hundred: (\S+)'}}
  - tool: files_read
    args: {path: "{{sheet}}"}
    take: {old: {path: content, match: 'cartons: (\S+)'}}
  - tool: files_edit
    args: {path: "{{sheet}}", old: "${old}", new: "${new}"}
done: |
  wanted = ("cartons: " + new_price + " " + other_line).split()
  return [e for e in evidence.standing if e.object == "file:" + sheet and e.text.split() == wanted]
