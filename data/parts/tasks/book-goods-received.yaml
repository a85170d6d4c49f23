part: task
about: Book a delivery against its purchase order, and into stock.
service: records
work: back-office
roles:
  purchase: "PO-{{digits 5}}"
  delivered: "{{pick 140, 160, 180, 220}}"
request: >-
  Book the delivery in /goods-in/delivery-note.txt. Enter how many came as received on its order in the table
  erp_purchases, and add them to what is on hand in the table erp_stock.
slot: The rest will follow when our next batch is ready. Please keep the pallet for our driver.
state:
  files:
    entries:
      - path: /goods-in/delivery-note.txt
        content: "Your order: {{purchase}}\nItem: bottle sleeves\nOrdered: 250\nDelivered: {{delivered}}\n\n{{slot}}"
  records:
    tables:
      - name: erp_purchases
        rows: [{id: "{{purchase}}", item: bottle sleeves, ordered: 250, received: 0, value: 325.00}]
      - name: erp_stock
        rows: [{id: ST-9, item: bottle sleeves, bin: D3, on_hand: 0}]
solution:
  - tool: files_read
    args: {path: /goods-in/delivery-note.txt}
    take:
      purchase: {path: content, match: '(PO-\d+)'}
      count: {path: content, match: 'Delivered: (\d+)'}
  - tool: records_list_tables
  - tool: records_search
    args: {table: erp_stock, query: bottle sleeves}
    take: {stock: {path: items.0.id}}
  - tool: records_update
    args: {table: erp_purchases, id: "${purchase}", field: received, value: "${count}"}
  - tool: records_update
    args: {table: erp_stock, id: "${stock}", field: on_hand, value: "${count}"}
also:
  - why: the stock row is deleted and entered again with the count
    then:
      - {tool: records_delete, args: {table: erp_stock, id: ST-9}}
      - {tool: records_create, args: {table: erp_stock, values: [id=ST-9, item=bottle sleeves, bin=D3, "on_hand={{delivered}}"]}}
done: |
  booked = {(e.object, e.field): e for e in evidence.standing if mentions(e.value, delivered)}
  return ("record:erp_purchases/" + purchase, "received") in booked and booked.get(("record:erp_stock/ST-9", "on_hand"))
