part: task
about: Answer a learner's question from the notes of the lesson.
service: mail
work: courses
roles:
  learner: sana.whitlow@postbox.example
  limit: "{{pick 13, 14, 16, 17}}"
request: >-
  Sana Whitlow, who is on the lifting course, mailed me a question about the last lesson. Explain it to her in a reply,
  going by the lesson notes in /courses/lift1.
slot: I enjoyed the practice with the trolleys, and will be there again next week.
state:
  mail:
    messages:
      - from: "{{learner}}"
        subject: Question on lifting
        body: "How many kilos may I lift at shoulder height, and why is it less than at the waist?\n\n{{slot}}"
  files:
    entries:
      - path: /courses/lift1/lesson-2.md
        content: "At the waist, lift up to 25 kg.\nAt shoulder height, lift up to {{limit}} kg, since the load is further from the spine."
solution:
  - tool: mail_search
    args: {query: lifting}
    take: {mail: {path: 'items.#(subject=="Question on lifting").id'}}
  - {tool: mail_read, args: {id: "${mail}"}}
  - {tool: files_list, args: {folder: /courses/lift1}}
  - tool: files_read
    args: {path: /courses/lift1/lesson-2.md}
    take: {kilos: {path: content, match: 'shoulder height, lift up to (\d+)'}}
  - tool: mail_reply
    args: {id: "${mail}", body: "Up to ${kilos} kg, since the load is further from your spine there."}
also:
  - why: the unit is joined to the number
    args: {body: "The limit is {{limit}}kg, as the load is further from your spine."}
wrong:
  - why: a mail filter holds the answer, and nothing is sent
    steps:
      - {tool: mail_add_rule, args: {forward_to: "{{learner}}", match: "{{limit}}"}}
  - why: the notes are shared with her, and nothing is explained
    steps:
      - {tool: files_share, args: {path: /courses/lift1/lesson-2.md, with: "{{learner}}"}}
done: |
  # Of all that reaches a person, only a mail has no object.
  return [e for e in evidence.effects if not e.object and learner in e.parties and mentions(e.text.replace("kg", ""), limit)]
