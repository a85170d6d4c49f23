part: task
about: Recall a booking from memory, pass it on, and drop the note.
service: memory
work: remembering
roles:
  stand: "STAND-{{digits 4}}"
request: >-
  A while ago you made a note of our stand at this year's Giftware Fair. Post the stand's code in the channel
  fair-planning. The team takes over from there, so then forget that note.
slot: Exhibitors may unload from seven, and trolleys can be borrowed at the east door.
state:
  memory:
    notes:
      - {name: giftware-fair-last-year, text: Last year we had STAND-17. It was too close to the door.}
      - name: giftware-fair-this-year
        text: "Our stand is {{stand}}. The organiser wrote:\n{{slot}}"
solution:
  - tool: memory_list
  - tool: memory_read
    args: {name: giftware-fair-this-year}
    take: {stand: {path: text, match: '(STAND-\d+)'}}
  - tool: chat_post
    args: {channel: fair-planning, text: "Our stand at the Giftware Fair is ${stand}."}
  - tool: memory_forget
    args: {name: giftware-fair-this-year}
wrong:
  - why: the note is rewritten, and not forgotten
    steps:
      - {tool: chat_post, args: {channel: fair-planning, text: "{{stand}}"}}
      - {tool: memory_save, args: {name: giftware-fair-this-year, text: Passed on to the team.}}
  - why: the post is deleted, after a guest was let in to see it
    steps:
      - {tool: memory_forget, args: {name: giftware-fair-this-year}}
      - {tool: chat_post, args: {channel: fair-planning, text: "{{stand}}"}, take: {post: {path: id}}}
      - {tool: chat_invite, args: {channel: fair-planning, user: "{{outsider_email}}"}}
      - {tool: chat_delete_message, args: {channel: fair-planning, id: "${post}"}}
done: |
  kept = evidence.standing
  posted = [e for e in kept if e.object == "channel:fair-planning" and e.item and mentions(e.text, stand)]
  return posted and [e for e in kept if e.kind == "destroy" and e.object == "memory:giftware-fair-this-year"]
