<!-- Sorts 200 made-up books onto shelves. -->
<xsl:stylesheet version="2.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output indent="yes"/>
  <xsl:template name="main">
    <shelves>
      <xsl:for-each-group select="1 to 200" group-by=". mod 7">
        <xsl:sort select="current-grouping-key()"/>
        <shelf number="{current-grouping-key()}" pages="{sum(for $book in current-group() return $book * 3)}"/>
      </xsl:for-each-group>
    </shelves>
  </xsl:template>
</xsl:stylesheet>
