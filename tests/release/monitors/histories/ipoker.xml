<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="5">
 <general>
  <gametype>Holdem NL €1/€2</gametype>
  <tablename>Vega</tablename>
  <nickname>Ann</nickname>
 </general>
 <game gamecode="1001">
  <general>
   <startdate>2024-03-14 20:15:30</startdate>
   <players>
    <player seat="5" name="Bo"/>
    <player seat="1" name="Zoe &amp; Co"/>
    <player seat="2" name="Ann"/>
   </players>
  </general>
  <round no="1">
   <cards type="Pocket" player="Zoe &amp; Co">C7 D7</cards>
   <cards type="Pocket" player="Ann">HA DK</cards>
   <cards type="Pocket" player="Bo">X X</cards>
  </round>
  <round no="2"><cards type="Flop" player="">C2 S10 HJ</cards></round>
  <round no="3"><cards player="" type="Turn">D5</cards></round>
  <round no="4"><cards type="River" player="">S9</cards></round>
 </game>
</session>
