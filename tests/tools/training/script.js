// Objects, closures, strings and arrays, for Rhino.
const people = [];
for (let i = 0; i < 3000; i++) {
    people.push({ name: "person" + ((i * 7919) % 1000), age: i % 90 });
}
const byName = {};
people.filter((it) => it.age > 17).forEach((it) => (byName[it.name] = (byName[it.name] || 0) + it.age));
people.sort((one, other) => one.age - other.age);
JSON.parse(JSON.stringify(people)).map((it) => it.name.replace(/[aeiou]/g, "").toUpperCase());
