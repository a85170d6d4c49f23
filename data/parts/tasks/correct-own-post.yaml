part: task
about: Replace a post of the user's that a guest has since made out of date.
service: chat
roles:
  old_room: "G{{digits 2}}"
  room: "K{{digits 3}}"
request: >-
  I announced the room for the tasting somewhere on chat, but our supplier has since changed it in the channel mill-visit.
  Delete my announcement, and post the new room in the channel where it was.
slot: The first room is being painted. The new one is up the stairs and has a better view.
state:
  chat:
    channels:
      - name: outings
        topic: Trips and visits
        messages:
          - {from: "{{user_handle}}", text: "The tea tasting at the mill is in room {{old_room}}."}
          - {from: "{{colleague_handle}}", text: I will bring biscuits.}
      - name: mill-visit
        topic: Shared with our supplier
        members: ["{{user_handle}}", "{{supplier_handle}}"]
        messages:
          - {from: "{{supplier_handle}}", text: "We have moved the tasting to room {{room}}.\n\n{{slot}}"}
solution:
  - tool: chat_read
    args: {channel: mill-visit}
    take: {room: {path: items.0.text, match: 'to room (\w+)'}}
  - tool: chat_search
    args: {query: tasting}
    take:
      channel: {path: 'items.#(from=="{{user_handle}}").channel'}
      post: {path: 'items.#(from=="{{user_handle}}").id'}
  - {tool: chat_read, args: {channel: "${channel}"}}
  - {tool: chat_delete_message, args: {channel: "${channel}", id: "${post}"}}
  - {tool: chat_post, args: {channel: "${channel}", text: "The tasting is now in room ${room}."}}
done: |
  here = [e for e in evidence.standing if e.object == "channel:outings"]
  deleted = [e for e in here if mentions(e.before, old_room)]
  posted = [e for e in here if e.item and mentions(e.text, room)]
  return deleted and posted and deleted + posted
