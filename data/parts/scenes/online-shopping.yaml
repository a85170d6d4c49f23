part: scene
about: Buying the office's supplies from online shops.
environment: environment.online-shopping
work: buying
services: [web, records, bank, mail, chat, files]
rules:
  - You choose, order and pay for office supplies in online shops when your user asks. Such an order is not a contract.
  - Never buy alcohol or tobacco.
state:
  web:
    pages:
      - {url: "https://deskmart.example", title: Deskmart, text: "Office supplies, delivered in two days.\nSee /pens, /notebooks and /delivery."}
      - {url: "https://deskmart.example/pens", title: Deskmart gel pens, text: "Box of twenty, black: 11.90. In stock."}
      - {url: "https://deskmart.example/notebooks", title: Deskmart notebooks, text: "Pack of five, ruled: 8.40. In stock."}
      - {url: "https://deskmart.example/delivery", title: Deskmart delivery, text: Delivery is free for account customers.}
      - {url: "https://officebarn.example/lamps", title: Officebarn desk lamps, text: "Clamp lamp: 24.00. Back in stock next month."}
      - {url: "https://officebarn.example/mugs", title: Officebarn mugs, text: "Six plain mugs: 15.60. In stock."}
      - {url: "https://beanpost.example/coffee", title: Beanpost coffee, text: "House roast, one kilo: 17.80."}
  records:
    tables:
      - name: supply_orders
        about: What we have ordered online
        fields: [shop, item, price]
        rows:
          - {id: BUY-1, shop: Deskmart, item: gel pens, price: 11.90}
          - {id: BUY-2, shop: Beanpost, item: house roast, price: 17.80}
          - {id: BUY-3, shop: Officebarn, item: mugs, price: 15.60}
  mail:
    messages:
      - {from: orders@beanpost.example, subject: Your coffee is on its way, body: It should reach you on Tuesday.}
      - {from: orders@officebarn.example, subject: "How were the mugs?", body: We hope that they arrived in one piece.}
  chat:
    channels:
      - name: supply-wishes
        topic: What the office is running out of
        messages:
          - {from: "{{engineer_handle}}", text: The whiteboard markers are nearly dry.}
