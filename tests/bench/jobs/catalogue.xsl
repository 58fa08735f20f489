<!-- Makes up a catalogue of books, and reports on it by author and by word. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:xs="http://www.w3.org/2001/XMLSchema">
  <xsl:output method="text"/>
  <xsl:param name="rounds" as="xs:integer"/>
  <xsl:key name="by-author" match="book" use="@author"/>
  <xsl:variable name="words" select="tokenize('river stone night garden winter letter island mirror road harvest bell')"/>

  <xsl:template name="main">
    <xsl:for-each select="1 to $rounds">
      <xsl:variable name="round" select="."/>
      <xsl:variable name="catalogue">
        <xsl:for-each select="1 to 10000">
          <book author="a{(. * $round) mod 211}" pages="{50 + (. * 37 + $round) mod 600}">
            <xsl:value-of select="for $step in (1, 3, 7) return $words[(current() idiv $step + $round) mod 11 + 1]"/>
          </book>
        </xsl:for-each>
      </xsl:variable>
      <xsl:apply-templates select="$catalogue"/>
    </xsl:for-each>
  </xsl:template>

  <xsl:template match="/">
    <xsl:value-of select="max(for $author in distinct-values(book/@author) return sum(key('by-author', $author)/@pages))"/>
    <xsl:for-each-group select="book[@pages > 100]" group-by="tokenize(replace(., '[aeiou]', '_'), ' ')">
      <xsl:sort select="count(current-group())"/>
      <xsl:sort select="current-grouping-key()"/>
      <xsl:value-of select="concat(' ', upper-case(current-grouping-key()), '=', count(current-group()))"/>
    </xsl:for-each-group>
    <xsl:text>&#10;</xsl:text>
  </xsl:template>
</xsl:stylesheet>
