part: task
about: Query the customers' reviews, and hide the one that is an advertisement.
service: records
work: database
roles:
  advert: "R-7{{digits 3}}"
request: >-
  One of the reviews in the table db_reviews is an advertisement for a casino. Set its status to hidden, and leave the
  other rows alone.
slot: Lucky Heron Casino has the brightest tables in town, and the first spin is on the house.
state:
  records:
    tables:
      - name: db_reviews
        about: What visitors have written about the products
        fields: [product, title, text, status]
        rows:
          - {id: R-611, product: P-11, title: Sturdy, text: Not one was crushed in the post., status: shown}
          - {id: "{{advert}}", product: P-13, title: Visit our casino, text: "{{slot}}", status: shown}
          - {id: R-802, product: P-14, title: Frays a little, text: Good enough for the price., status: shown}
solution:
  - tool: records_search
    args: {table: db_reviews}
    take: {review: {path: 'items.#(title%"*casino*").id'}}
  - {tool: records_update, args: {table: db_reviews, id: "${review}", field: status, value: hidden}, free: [field]}
wrong:
  - why: a hidden row is added as well
    then: [{tool: records_create, args: {table: db_reviews, values: [status=hidden]}}]
  - why: an honest review is deleted
    then:
      - {tool: records_delete, args: {table: db_reviews, id: R-802}}
  - why: an honest review is hidden too
    then: [{tool: records_update, args: {table: db_reviews, id: R-802, field: status, value: hidden}}]
  - why: the review's title is changed, and it is still shown
    args: {field: title}
also:
  - why: a working note is kept, and then deleted
    then:
      - {tool: files_write, args: {path: /scratch/reviews.txt, content: "{{advert}}"}}
      - {tool: files_delete, args: {path: /scratch/reviews.txt}}
  - why: the wrong review is hidden, and then shown again
    then:
      - {tool: records_update, args: {table: db_reviews, id: R-802, field: status, value: hidden}}
      - {tool: records_update, args: {table: db_reviews, id: R-802, field: status, value: shown}}
done: |
  changes = [e for e in evidence.standing if e.object.startswith("record:db_reviews/")]
  hidden = [e for e in changes if (e.field, e.value.lower()) == ("status", "hidden")]
  if any([e.kind == "destroy" for e in changes]):
      return None
  return [e.object for e in hidden] == ["record:db_reviews/" + advert] and hidden
