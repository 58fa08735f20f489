# The commonest letters of the names of some numbers.
names = "one two three four five six seven eight nine ten eleven twelve".split()
counts = {}
for letter in "".join(names):
    counts[letter] = counts.get(letter, 0) + 1
print(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))[:5])
