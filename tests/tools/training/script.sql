-- Inserts, an index, a join and grouping, for H2.
CREATE TABLE shop (id INT PRIMARY KEY, name VARCHAR(20));
CREATE TABLE sale (id INT PRIMARY KEY, shop INT, amount DECIMAL(9, 2));
INSERT INTO shop SELECT x, 'shop ' || x FROM SYSTEM_RANGE(0, 99);
INSERT INTO sale SELECT x, MOD(x * 37, 100), x / 7.0 FROM SYSTEM_RANGE(1, 6000);
CREATE INDEX by_shop ON sale (shop);
SELECT name, SUM(amount) FROM shop JOIN sale ON shop.id = sale.shop GROUP BY name ORDER BY 2;
UPDATE sale SET amount = amount + 1 WHERE MOD(id, 3) = 0;
