<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <property name="severity" value="warning"/>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="MagicNumber"/>
    <module name="NeedBraces"/>
    <module name="UnusedImports"/>
  </module>
</module>
