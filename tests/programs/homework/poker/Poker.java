import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;

public class Poker {
    enum Suit { CLUBS, DIAMONDS, HEARTS, SPADES }

    record Card(int rank, Suit suit) {
        public String toString() {
            return ""
                    + "23456789TJQKA".charAt(rank) + "♣♦♥♠".charAt(suit.ordinal());
        }
    }

    public static void main(String[] args) {
        LinkedList<Card> deck = new LinkedList<>();
        for (Suit suit : EnumSet.allOf(Suit.class))
            for (int rank = 0; rank < 13; rank++) deck.add(new Card(rank, suit));
        Collections.shuffle(deck, new Random(11));
        for (int player = 1; player <= 3; player++) {
            List<Card> hand = new ArrayList<>(deck.subList(0, 7));
            deck.subList(0, 7).clear();
            hand.sort(Comparator.comparing(Card::rank, Comparator.reverseOrder()).thenComparing(Card::suit));
            Map<Suit, Deque<Card>> bySuit = new EnumMap<>(Suit.class);
            hand.forEach(card -> bySuit.computeIfAbsent(card.suit(), suit -> new ArrayDeque<>()).push(card));
            System.out.println(hand + " " + bySuit + " " + Collections.min(hand, Comparator.comparing(Card::toString)));
        }
        Iterator<Card> fromBottom = deck.descendingIterator();
        System.out.println(fromBottom.next() + " " + deck.peekFirst() + " " + deck.size());
    }
}
